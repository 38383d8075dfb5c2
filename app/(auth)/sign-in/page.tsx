import Link from 'next/link';
import { redirect } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { sameSitePath } from '@/app/_server/same-site-path';
import { show } from '@/app/_server/show';
import { viewer } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { AuthCard } from '@/components/auth/auth-card';
import { CopyBlock } from '@/components/ui/copy';
import { Disclosure } from '@/components/ui/disclosure';
import { Field, Input } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { bridge } from '@/lib/bridge';
import { signIn } from '../actions';

export const generateMetadata = titledBy('auth.signIn.title');

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const next = sameSitePath((await searchParams).next);
  if (await viewer()) redirect(next);
  const t = await getTranslations('auth');
  const { core, verbs } = bridge();

  if (show(await verbs.awaitsSetup(core, {}))) {
    return (
      <AuthCard title={t('signIn.nobodyTitle')}>
        <p>
          {t.rich('signIn.nobody', {
            code: (words) => <code className="rounded bg-hover px-1 py-0.5 whitespace-nowrap">{words}</code>,
          })}
        </p>
        <p className="text-muted">{t('signIn.nobodyLost')}</p>
      </AuthCard>
    );
  }
  return (
    <AuthCard title={t('signIn.title')}>
      <Form action={signIn} values={{ next }}>
        <Field label={t('email')}>
          <Input name="email" type="email" autoComplete="username" required autoFocus />
        </Field>
        <Field label={t('password')}>
          <Input name="password" type="password" autoComplete="current-password" required />
        </Field>
        <SubmitButton size="lg" className="w-full">
          {t('signIn.submit')}
        </SubmitButton>
      </Form>
      <Disclosure summary={t('signIn.forgot')}>
        <p className="mb-2 text-[13px] text-soft">{t('signIn.forgotHow')}</p>
        <CopyBlock text="countersign password reset --email ADDRESS" />
      </Disclosure>
      <Link href="/class" prefetch={false} className="link block w-fit text-[13px] text-muted">
        {t('signIn.forClass')}
      </Link>
    </AuthCard>
  );
}
