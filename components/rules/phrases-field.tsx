import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Field, Textarea } from '@/components/ui/field';
import type { PhraseList } from '@/lib/skills/pack';
import type { Mistake } from './draft/mistakes';
import { readPhrases, writePhrases } from './draft/phrases';
import { verdictOn } from './mistake-list';

interface PhrasesFieldProps {
  list: PhraseList;
  phrases?: string[];
  mistakes: Mistake[];
  onChange(phrases: string[]): void;
}

export function PhrasesField({ list, phrases = [], mistakes, onChange }: PhrasesFieldProps): ReactNode {
  const t = useTranslations('rules.lists');
  // The text is kept as typed: written afresh from the list, it would lose a comma as soon as it was entered.
  const [typed, setTyped] = useState(() => writePhrases(phrases));
  const { hint, invalid } = verdictOn(list, mistakes, t(`${list}.hint`));
  return (
    <Field label={t(`${list}.label`)} optional={list !== 'any'} hint={hint}>
      <Textarea
        data-first
        value={typed}
        spellCheck={false}
        aria-invalid={invalid}
        className={`field-sizing-content max-h-56 ${list === 'any' ? 'min-h-16' : 'min-h-9'}`}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(readPhrases(target.value));
        }}
      />
    </Field>
  );
}
