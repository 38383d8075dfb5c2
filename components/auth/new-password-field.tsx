import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Field, Input } from '@/components/ui/field';
import { LIMITS } from '@/lib/kernel/limits';

export function NewPasswordField({ label }: { label: string }): ReactNode {
  const t = useTranslations('auth');
  return (
    <Field label={label} hint={t('passwordHint', { least: LIMITS.leastPasswordChars })}>
      {/* With maxLength, the browser would cut a pasted password short without a word. */}
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        required
        minLength={LIMITS.leastPasswordChars}
      />
    </Field>
  );
}
