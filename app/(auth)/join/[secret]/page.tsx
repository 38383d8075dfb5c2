import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import type { PageProps } from '@/app/_server/query';
import { sameSitePath } from '@/app/_server/same-site-path';
import { titledBy } from '@/app/_server/title';
import { translateProblem } from '@/app/_server/translate-problem';
import { AuthCard } from '@/components/auth/auth-card';
import { DeadLink } from '@/components/auth/dead-link';
import { NewPasswordField } from '@/components/auth/new-password-field';
import { Field, Input } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { bridge } from '@/lib/bridge';
import { LIMITS } from '@/lib/kernel/limits';
import { join } from '../../actions';

export const generateMetadata = titledBy('auth.join.submit');

export default async function JoinPage({ params, searchParams }: PageProps<{ secret: string }>): Promise<ReactNode> {
  const { secret } = await params;
  const t = await getTranslations();
  const { core, verbs } = bridge();
  const link = await verbs.readJoinLink(core, { secret });
  if (!link.ok) return <DeadLink problem={await translateProblem(link.problem)} />;

  const { kind, role, inviter } = link.value;
  const invited = kind === 'invitation';
  return (
    <AuthCard
      title={t(invited ? 'auth.join.title' : 'auth.join.setupTitle')}
      lead={invited ? t('auth.join.lead', { inviter }) : t('auth.join.setupLead')}
    >
      {invited && (
        <div className="rounded-lg border bg-subtle px-3 py-2.5">
          <p className="font-medium">{t(`roles.name.${role}`)}</p>
          <p className="text-[13px] text-muted">{t(`roles.may.${role}`)}</p>
        </div>
      )}
      <Form action={join} values={{ secret, next: sameSitePath((await searchParams).next) }}>
        <Field label={t('auth.join.name')} hint={t('auth.join.nameHint')}>
          <Input name="name" autoComplete="name" required maxLength={LIMITS.nameChars} autoFocus />
        </Field>
        <Field label={t('auth.email')} hint={t('auth.join.emailHint')}>
          <Input name="email" type="email" autoComplete="username" required />
        </Field>
        <NewPasswordField label={t('auth.password')} />
        <SubmitButton size="lg" className="w-full">
          {t('auth.join.submit')}
        </SubmitButton>
      </Form>
    </AuthCard>
  );
}
