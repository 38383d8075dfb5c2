import type { ReactNode } from 'react';
import { Field, Input } from '@/components/ui/field';
import { verdictOn } from './mistake-list';
import type { Entry } from './use-entry';

interface IdFieldProps {
  label: string;
  hint: string;
  id: string;
  entry: Entry;
  onChange(id: string): void;
}

/** Cards and result files cite an id, so it is fixed once it has been saved. */
export function IdField({ label, hint, id, entry, onChange }: IdFieldProps): ReactNode {
  const verdict = verdictOn('id', entry.mistakes, hint);
  return (
    <Field label={label} hint={verdict.hint}>
      <Input
        value={id}
        readOnly={!entry.isNew}
        spellCheck={false}
        autoComplete="off"
        aria-invalid={verdict.invalid}
        className="font-mono"
        onChange={({ target }) => onChange(target.value.trim())}
      />
    </Field>
  );
}
