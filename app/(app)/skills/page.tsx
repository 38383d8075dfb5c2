import { Puzzle } from 'lucide-react';
import Link from 'next/link';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { getActorName } from '@/app/_server/actor-name';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { actionHref, skillHref } from '@/components/links';
import { SkillDigest } from '@/components/skills/skill-summary';
import { UploadForm } from '@/components/skills/upload-form';
import { Inert } from '@/components/text/inert';
import { Button, ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Field, Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { LIMITS } from '@/lib/kernel/limits';
import { can } from '@/lib/kernel/roles';
import { removeSkill, uploadSkill } from './actions';

export const generateMetadata = titled('skills');

export default async function SkillsPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('skills');
  const nameOf = await getActorName();
  const waiting = show(await bridge().verbs.listSkillRequests(context, {})).items;
  const { items } = show(await bridge().verbs.listSkills(context, {}));
  const edits = can(context.actor, 'administer');

  return (
    <Page>
      <PageHeader title={t('title')} description={t('description')} />
      {waiting.map(({ id, name, digest, actorName }) => (
        <Notice
          key={id}
          title={
            <Inert
              text={t('waiting', { skill: name, name: nameOf(actorName), effect: digest ? 'install' : 'remove' })}
            />
          }
          action={
            <ButtonLink size="sm" href={actionHref(id)}>
              {t('openCard')}
            </ButtonLink>
          }
        />
      ))}
      <Panel flush title={t('installed')}>
        {items.length === 0 && (
          <EmptyState icon={<Puzzle />} title={t('empty.title')}>
            <p>{t(edits ? 'empty.how' : 'empty.ask')}</p>
          </EmptyState>
        )}
        <ul className="divide-y empty:hidden">
          {items.map(({ name, description, digest, actionId, installedAt, files }) => (
            <li key={name} className="flex flex-wrap items-start gap-x-4 gap-y-2 px-3.5 py-3">
              <div className="min-w-0 flex-1 basis-72 space-y-1">
                <Link href={skillHref(digest)} prefetch={false} className="link font-semibold">
                  <Inert text={name} />
                </Link>
                <p className="line-clamp-3 text-soft">
                  <Inert text={description} />
                </p>
                <p className="flex flex-wrap items-center gap-x-4 text-xs text-muted">
                  <SkillDigest digest={digest} />
                  <span>{t('files.title', { count: files })}</span>
                  <Link href={actionHref(actionId)} prefetch={false} className="link">
                    {t.rich('approved', { time: () => <Time at={installedAt} /> })}
                  </Link>
                </p>
              </div>
              {edits && (
                <FormDialog
                  trigger={<Button size="sm">{t('remove.button')}</Button>}
                  title={<Inert text={t('remove.title', { skill: name })} />}
                  description={t('remove.description')}
                  action={removeSkill}
                  values={{ name }}
                  submitLabel={t('remove.submit')}
                >
                  <Field label={t('remove.reason')}>
                    <Textarea name="reason" required maxLength={LIMITS.reasonChars} />
                  </Field>
                </FormDialog>
              )}
            </li>
          ))}
        </ul>
      </Panel>
      {edits && (
        <Panel title={t('upload.title')}>
          <UploadForm action={uploadSkill} />
        </Panel>
      )}
    </Page>
  );
}
