import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Field, Input, Select } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import type { FormAction } from '@/components/ui/form-state';
import type { RegisterEntry } from '@/lib/kernel/lab';

const CHOICES = {
  decision: ['approve', 'reject', 'request_info', 'automatic'],
  result: ['done', 'failed', 'unknown', 'pending'],
  rollback: ['delete_file', 'restore_file', 'none'],
} as const;

export function EntryForm({
  entry,
  action,
  children,
}: {
  entry: Partial<RegisterEntry>;
  action: FormAction<unknown>;
  children?: ReactNode;
}): ReactNode {
  const t = useTranslations();
  const typed = (name: 'ticket' | 'version' | 'tool' | 'scope' | 'key' | 'reviewer'): ReactNode => (
    <Field label={t(`register.columns.${name}`)}>
      <Input
        name={name}
        required
        autoComplete="off"
        spellCheck={false}
        defaultValue={entry[name]}
        {...(name === 'version' && { type: 'number', min: 1 })}
      />
    </Field>
  );
  const chosen = (name: keyof typeof CHOICES): ReactNode => (
    <Field label={t(`register.columns.${name}`)}>
      <Select name={name} required defaultValue={entry[name] ?? ''}>
        <option value="">{t('lab.entry.choose')}</option>
        {CHOICES[name].map((value) => (
          <option key={value} value={value}>
            {t(`register.${name}`, { verdict: value, state: value, method: value })}
          </option>
        ))}
      </Select>
    </Field>
  );
  return (
    <Form action={action} values={{ actionId: entry.actionId }} className="@container space-y-4">
      <div className="grid gap-4 @md:grid-cols-3">
        {typed('ticket')}
        {typed('version')}
        {typed('tool')}
        {typed('scope')}
        {typed('key')}
        {typed('reviewer')}
        {chosen('decision')}
        {chosen('result')}
        {chosen('rollback')}
      </div>
      <Field label={t('register.columns.output')} hint={t('lab.entry.outputHint')}>
        <Input name="output" required autoComplete="off" defaultValue={entry.output} />
      </Field>
      {children}
      <SubmitButton>{t('lab.entry.submit')}</SubmitButton>
    </Form>
  );
}
