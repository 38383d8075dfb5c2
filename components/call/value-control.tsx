'use client';

import { useTranslations } from 'next-intl';
import { useState, type ChangeEvent, type ReactNode } from 'react';
import { Field, Input, Select, Textarea } from '@/components/ui/field';
import type { Json } from '@/lib/kernel/tool';
import { typeOf, type Shape } from './schema';

const ONE_LINE_CHARS = 60;
const MOST_ROWS = 14;

interface ValueControlProps {
  path: string;
  value: Json;
  shape: Shape;
  label: ReactNode;
  hint?: ReactNode;
  onChange(value: Json): void;
}

function parsed(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** The control for one value. Its kind is chosen once, from the value that it starts with, so it holds still while one types. */
export function ValueControl({ path, value, shape, label, hint, onChange }: ValueControlProps): ReactNode {
  const t = useTranslations('call');
  const [first] = useState(value);
  const choices = Array.isArray(shape.schema.enum)
    ? shape.schema.enum
    : typeof first === 'boolean'
      ? [true, false]
      : [];
  const chosen = choices.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(first));
  const isNumber =
    typeof first === 'number' || (typeof first === 'string' && /^(number|integer)$/.test(typeOf(shape) ?? ''));

  function changeJson({ target }: ChangeEvent<HTMLTextAreaElement>): void {
    const json = parsed(target.value);
    target.setCustomValidity(json === undefined ? t('edit.notJson') : '');
    if (json !== undefined) onChange(json);
  }

  function control(): ReactNode {
    if (chosen >= 0) {
      return (
        <Select
          name={path}
          defaultValue={chosen}
          onChange={({ target }) => onChange(choices[Number(target.value)] ?? null)}
        >
          {choices.map((choice, index) => (
            <option key={index} value={index}>
              {typeof choice === 'boolean'
                ? t(choice ? 'value.yes' : 'value.no')
                : typeof choice === 'string'
                  ? choice
                  : JSON.stringify(choice)}
            </option>
          ))}
        </Select>
      );
    }
    if (isNumber) {
      // Text that is no number is sent as text, so that the refusal can say so.
      const change = (text: string): void => onChange(Number.isFinite(parsed(text)) ? Number(text) : text);
      return (
        <Input
          name={path}
          required
          inputMode="decimal"
          defaultValue={first as number}
          onChange={({ target }) => change(target.value)}
        />
      );
    }
    const text = typeof first === 'string' ? first : JSON.stringify(first, null, 2);
    const rows = Math.min(MOST_ROWS, text.split('\n').length + Math.floor(text.length / ONE_LINE_CHARS));
    if (typeof first !== 'string')
      return <Textarea name={path} rows={rows} className="font-mono" defaultValue={text} onChange={changeJson} />;
    // A text area forgets which line ends it was given.
    const lineEnd = first.includes('\r\n') ? '\r\n' : '\n';
    return (
      <Textarea
        name={path}
        rows={rows}
        defaultValue={first}
        onChange={({ target }) => onChange(target.value.replaceAll('\n', lineEnd))}
      />
    );
  }

  return (
    <Field
      label={label}
      hint={hint ?? (typeof first === 'object' && chosen < 0 && t('edit.asJson'))}
      className="flex-1"
    >
      {control()}
    </Field>
  );
}
