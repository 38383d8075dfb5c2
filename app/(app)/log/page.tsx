import { getTranslations } from 'next-intl/server';
import { Suspense, type ReactNode } from 'react';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { LongCheck } from '@/components/log/long-check';
import { TraceSearch } from '@/components/log/trace-search';
import { Verdict, Verifying } from '@/components/log/verdict';
import { Timeline } from '@/components/sessions/timeline';
import { ActionButton } from '@/components/ui/action-button';
import { ButtonLink } from '@/components/ui/button';
import { DownloadLink } from '@/components/ui/download-link';
import { Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { acknowledge, verifyAgain } from './actions';

export const generateMetadata = titled('log');

const LATEST_EVENTS = 8;

async function Verification({ context }: { context: Context }): Promise<ReactNode> {
  const t = await getTranslations('log');
  const { last, running } = show(await bridge().verbs.getVerification(context, {}));
  const again = !running && (
    <ActionButton action={verifyAgain} size="sm">
      {t('long.again')}
    </ActionButton>
  );
  return (
    <>
      {running && <LongCheck {...running} />}
      {last && <Verdict {...last} again={again} acknowledge={can(context.actor, 'review') ? acknowledge : undefined} />}
    </>
  );
}

export default async function LogPage(): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('log');
  const { events, categories } = show(await bridge().verbs.browseEvents(context, { limit: LATEST_EVENTS }));
  return (
    <Page>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={
          <>
            <DownloadLink href="/log/checkpoint">{t('checkpoint')}</DownloadLink>
            <DownloadLink href="/log/export">{t('export')}</DownloadLink>
          </>
        }
      />
      <Suspense fallback={<Verifying />}>
        <Verification context={context} />
      </Suspense>
      <TraceSearch />
      <Panel
        flush
        title={t('latest')}
        aside={
          <ButtonLink href="/log/events" size="sm">
            {t('all')}
          </ButtonLink>
        }
      >
        <Timeline events={events} categories={categories} linksSession />
      </Panel>
    </Page>
  );
}
