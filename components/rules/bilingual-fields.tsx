import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useLanguage } from '@/components/text/finding';
import { Field, Input, Textarea } from '@/components/ui/field';
import { LANGUAGES, type Bilingual } from '@/lib/skills/language';
import type { Mistake } from './draft/mistakes';
import { MistakeList } from './mistake-list';

interface BilingualFieldsProps {
  field: 'label' | 'recommendation';
  texts?: Bilingual;
  hint: string;
  mistakes: Mistake[];
  onChange(texts: Bilingual): void;
}

export function BilingualFields({ field, texts = {}, hint, mistakes, onChange }: BilingualFieldsProps): ReactNode {
  const t = useTranslations('rules.fields');
  const viewers = useLanguage();
  const own = mistakes.filter((mistake) => mistake.field === field);
  const Control = field === 'label' ? Input : Textarea;
  return (
    <div className="space-y-1.5">
      <div className="grid gap-3 sm:grid-cols-2">
        {[...new Set([viewers, ...LANGUAGES])].map((language) => (
          <Field key={language} label={t(`${field}In`, { language })}>
            <Control
              lang={language}
              data-first
              value={texts[language] ?? ''}
              aria-invalid={own.length > 0 || undefined}
              onChange={({ target }) => onChange({ ...texts, [language]: target.value })}
            />
          </Field>
        ))}
      </div>
      <p aria-live="polite" className="text-xs text-muted">
        {own.length > 0 ? <MistakeList mistakes={own} /> : hint}
      </p>
    </div>
  );
}
