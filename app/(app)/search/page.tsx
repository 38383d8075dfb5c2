import { Search } from 'lucide-react';
import { forbidden } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryChoice, queryCursor, queryText, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { hrefOf } from '@/components/links';
import { RefreshEvery } from '@/components/live/refresh-every';
import { KeyTable } from '@/components/replay/key-table';
import { ActionHits, TicketHits } from '@/components/search/hits';
import { LiveSearch } from '@/components/search/live-search';
import { SessionTable } from '@/components/sessions/session-table';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Notice } from '@/components/ui/notice';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { Tabs } from '@/components/ui/tabs';
import { bridge } from '@/lib/bridge';
import { can } from '@/lib/kernel/roles';
import { SEARCH_KINDS, type SearchKind } from '@/lib/kernel/search';
import type { Found } from '@/lib/views/search';

const OF_EACH_KIND = 6;
const OF_ONE_KIND = 25;

export const generateMetadata = titled('search');

function hitsOf(found: Found, kind: SearchKind): ReactNode {
  if (kind === 'ticket') return <TicketHits tickets={found.ticket.items} />;
  if (kind === 'action') return <ActionHits actions={found.action.items} />;
  return kind === 'session' ? <SessionTable sessions={found.session.items} /> : <KeyTable keys={found.key.items} />;
}

export default async function SearchPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  if (!can(context.actor, 'browse')) forbidden();
  const t = await getTranslations('search');
  const query = await searchParams;
  const seesAll = can(context.actor, 'audit');
  const [q, cursor] = [queryText(query, 'q'), queryCursor(query)];
  const kind = seesAll ? queryChoice(query, 'kind', SEARCH_KINDS) : 'ticket';
  const limit = kind ? OF_ONE_KIND : OF_EACH_KIND;
  const found = q ? show(await bridge().verbs.findAnything(context, { words: q, kind, cursor, limit })) : undefined;
  const filled = SEARCH_KINDS.filter((each) => found?.[each].items.length);

  return (
    <Page>
      <PageHeader title={t('label')} />
      <LiveSearch words={q} kind={kind} />
      {seesAll && (
        <Tabs
          label={t('kind')}
          className="-mt-2"
          tabs={[undefined, ...SEARCH_KINDS].map((each) => ({
            href: hrefOf('/search', { q, kind: each }),
            label: t(`kinds.${each ?? 'all'}`),
            current: each === kind,
          }))}
        />
      )}
      <p role="status" className="sr-only">
        {found && t('shown', { count: filled.reduce((sum, each) => sum + found[each].items.length, 0) })}
      </p>
      {found?.behind && (
        <Notice
          tone="warning"
          title={t('behind', { share: Math.floor((100 * found.behind.indexed) / found.behind.events) })}
        >
          {t('behindNext')}
          <RefreshEvery ms={1000} />
        </Notice>
      )}
      {found &&
        filled.map((each) => (
          <Panel
            key={each}
            flush
            title={t(`kinds.${each}`)}
            aside={
              !kind &&
              found[each].nextCursor && (
                <ButtonLink href={hrefOf('/search', { q, kind: each })} variant="ghost" size="sm" className="-my-1">
                  {t(`more.${each}`)}
                </ButtonLink>
              )
            }
          >
            {hitsOf(found, each)}
          </Panel>
        ))}
      {filled.length === 0 && (
        <Panel flush>
          <EmptyState icon={<Search />} title={t(!found ? 'start' : found.behind ? 'noneYet' : 'none')}>
            {t(found ? 'noneNext' : 'how')}
          </EmptyState>
        </Panel>
      )}
      {kind && <Pager path="/search" query={{ q, kind }} cursor={cursor} nextCursor={found?.[kind].nextCursor} />}
    </Page>
  );
}
