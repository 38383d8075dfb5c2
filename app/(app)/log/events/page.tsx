import { SearchX } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryCursor, queryText, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { TraceSearch } from '@/components/log/trace-search';
import { Timeline } from '@/components/sessions/timeline';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';

/** Each comes with its receipts and its raw form, so a page of these is as long to draw as a list of twice as many rows. */
const PAGE_EVENTS = 30;

export const generateMetadata = titled('log');

export default async function EventsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations('log');
  const query = await searchParams;
  const [trace, cursor] = [queryText(query, 'trace'), queryCursor(query)];
  const { events, categories, nextCursor } = show(
    await bridge().verbs.browseEvents(context, { traceId: trace, cursor, limit: PAGE_EVENTS }),
  );
  return (
    <Page>
      <PageHeader
        back={{ href: '/log', label: t('title') }}
        title={t(trace ? 'trace.title' : 'all')}
        description={t('newestFirst')}
      />
      <TraceSearch value={trace} />
      <Panel flush>
        {events.length > 0 ? (
          <Timeline events={events} categories={categories} linksSession />
        ) : (
          <EmptyState icon={<SearchX />} title={t('trace.none')}>
            {t('trace.why')}
          </EmptyState>
        )}
      </Panel>
      <Pager path="/log/events" query={{ trace }} cursor={cursor} nextCursor={nextCursor} />
    </Page>
  );
}
