import { History } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryChoice, queryCursor, queryText, type PageProps, type Query } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { TraceSearch } from '@/components/log/trace-search';
import { SessionFilters } from '@/components/sessions/session-filters';
import { SessionTable } from '@/components/sessions/session-table';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { bridge } from '@/lib/bridge';
import { isoTime } from '@/lib/kernel/time';
import { SESSION_OUTCOMES } from '@/lib/views/filters';

export const generateMetadata = titled('sessions');

/** The field is typed to the minute, and "until 10:05" includes that minute. */
const REST_OF_MINUTE_MS = 59_999;

function moment(query: Query, name: string): number | undefined {
  return Date.parse(queryText(query, name) ?? '') || undefined;
}

export default async function SessionsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const query = await searchParams;
  const [ticket, agent, reviewer, tool] = ['ticket', 'agent', 'reviewer', 'tool'].map((name) => queryText(query, name));
  const named = { ticket, agent, reviewer, tool, outcome: queryChoice(query, 'outcome', SESSION_OUTCOMES) };
  const [from, until] = [moment(query, 'from'), moment(query, 'until')];
  const filter = { ...named, from: from ? isoTime(from) : undefined, until: until ? isoTime(until) : undefined };
  const cursor = queryCursor(query);
  const { items, nextCursor, tools } = show(
    await bridge().verbs.browseSessions(context, { ...named, from, until: until && until + REST_OF_MINUTE_MS, cursor }),
  );
  const empty = Object.values(filter).some(Boolean) ? 'noMatch' : 'none';

  return (
    <Page width="wide">
      <PageHeader title={t('shell.nav.sessions')} description={t('sessions.description')} actions={<TraceSearch />} />
      <SessionFilters filter={filter} tools={tools} />
      <Panel flush>
        {items.length > 0 ? (
          <SessionTable sessions={items} />
        ) : (
          <EmptyState icon={<History />} title={t(`sessions.${empty}.title`)}>
            {t(`sessions.${empty}.how`)}
          </EmptyState>
        )}
      </Panel>
      <Pager path="/sessions" query={filter} cursor={cursor} nextCursor={nextCursor} />
    </Page>
  );
}
