import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { titledBy } from '@/app/_server/title';
import { translateProblem } from '@/app/_server/translate-problem';
import { AuthCard } from '@/components/auth/auth-card';
import { DeadLink } from '@/components/auth/dead-link';
import { NewPasswordField } from '@/components/auth/new-password-field';
import { Field, Input } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { bridge } from '@/lib/bridge';
import { resetPassword } from '../../actions';

export const generateMetadata = titledBy('auth.reset.title');

export default async function ResetPage({ params }: { params: Promise<{ secret: string }> }): Promise<ReactNode> {
  const { secret } = await params;
  const t = await getTranslations('auth');
  const { core, verbs } = bridge();
  const link = await verbs.readResetLink(core, { secret });
  if (!link.ok) return <DeadLink problem={await translateProblem(link.problem)} />;

  const { name, email } = link.value;
  return (
    <AuthCard title={t('reset.title')} lead={t('reset.lead', { name })}>
      <Form action={resetPassword} values={{ secret }}>
        {/* A password manager files the new password under this address. */}
        <Field label={t('email')}>
          <Input type="email" autoComplete="username" value={email} readOnly />
        </Field>
        <NewPasswordField label={t('reset.password')} />
        <SubmitButton size="lg" className="w-full">
          {t('reset.submit')}
        </SubmitButton>
      </Form>
    </AuthCard>
  );
}
