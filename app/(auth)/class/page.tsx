import { redirect } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryText, type PageProps } from '@/app/_server/query';
import { viewer } from '@/app/_server/signed-in';
import { titledBy } from '@/app/_server/title';
import { AuthCard } from '@/components/auth/auth-card';
import { ButtonLink } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { Form, SubmitButton } from '@/components/ui/form';
import { Notice } from '@/components/ui/notice';
import { LIMITS } from '@/lib/kernel/limits';
import { can } from '@/lib/kernel/roles';
import { joinClass } from './actions';

export const generateMetadata = titledBy('lab.join.title');

export default async function JoinClassPage({ searchParams }: PageProps): Promise<ReactNode> {
  const query = await searchParams;
  const { actor } = (await viewer()) ?? {};
  if (actor && 'left' in query) redirect(can(actor, 'teach') ? '/lab' : '/');
  const t = await getTranslations('lab.join');
  const code = queryText(query, 'code');
  return (
    <AuthCard title={t('title')} lead={t('lead')}>
      {actor && can(actor, 'learn') && (
        <Notice title={t('seated', { name: actor.name })}>
          <ButtonLink href="/tickets" variant="primary" size="sm">
            {t('goOn')}
          </ButtonLink>
        </Notice>
      )}
      {actor && !can(actor, 'learn') && <Notice tone="warning">{t('signedIn', { name: actor.name })}</Notice>}
      <Form action={joinClass}>
        <Field label={t('code')}>
          <Input
            name="code"
            required
            autoComplete="off"
            autoCapitalize="characters"
            spellCheck={false}
            placeholder="XXXX-XXXX"
            defaultValue={code}
            autoFocus={!code}
            className="font-mono tracking-widest uppercase"
          />
        </Field>
        <Field label={t('name')} hint={t('nameHint')}>
          <Input name="name" autoComplete="off" maxLength={LIMITS.nameChars} autoFocus={code !== undefined} />
        </Field>
        <SubmitButton size="lg" className="w-full">
          {t('submit')}
        </SubmitButton>
      </Form>
    </AuthCard>
  );
}
