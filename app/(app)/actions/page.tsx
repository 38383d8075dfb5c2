import { Zap } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { getActorName } from '@/app/_server/actor-name';
import { queryChoice, queryCursor, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { actionHref, hrefOf } from '@/components/links';
import { StateBadge } from '@/components/review/badges';
import { Inert } from '@/components/text/inert';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Tabs } from '@/components/ui/tabs';
import { Time } from '@/components/ui/time';
import { bridge } from '@/lib/bridge';
import { namedTarget } from '@/lib/kernel/connector';
import { ACTION_STATES } from '@/lib/kernel/records';

export const generateMetadata = titled('actions');

export default async function ActionsPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const t = await getTranslations();
  const nameOf = await getActorName();
  const query = await searchParams;
  const state = queryChoice(query, 'state', ACTION_STATES);
  const cursor = queryCursor(query);
  const { items, nextCursor } = show(await bridge().verbs.browseActions(context, { state, cursor }));

  return (
    <Page width="wide">
      <PageHeader title={t('shell.nav.actions')} description={t('actions.description')} />
      <Tabs
        label={t('actions.state')}
        tabs={[undefined, ...ACTION_STATES].map((each) => ({
          href: hrefOf('/actions', { state: each }),
          label: each ? t(`words.state.${each}`) : t('actions.all'),
          current: each === state,
        }))}
      />
      <Panel flush>
        {items.length === 0 ? (
          <EmptyState icon={<Zap />} title={t(state ? 'actions.noneInState' : 'actions.none')}>
            {t('actions.how')}
          </EmptyState>
        ) : (
          <Table
            stacks
            head={(['target', 'state', 'askedBy', 'decidedBy', 'when'] as const).map((column) => (
              <Th key={column}>{t(`actions.${column}`)}</Th>
            ))}
          >
            {items.map((action) => (
              <Tr key={action.id}>
                <Td className="min-w-56">
                  <RowLink href={actionHref(action.id)}>
                    <Inert text={namedTarget(action) ?? action.tool} />
                  </RowLink>
                  {namedTarget(action) && <code className="ml-2 text-xs text-muted">{action.tool}</code>}
                </Td>
                <Td>
                  <StateBadge state={action.state} />
                </Td>
                <Td className="text-soft" data-label={t('actions.askedBy')}>
                  {nameOf(action.actorName)}
                </Td>
                <Td className="text-soft" data-label={t('actions.decidedBy')}>
                  {action.decision && nameOf(action.decision.reviewerName)}
                </Td>
                <Td className="whitespace-nowrap text-muted">
                  <Time at={action.createdAt} />
                </Td>
              </Tr>
            ))}
          </Table>
        )}
      </Panel>
      <Pager path="/actions" query={{ state }} cursor={cursor} nextCursor={nextCursor} />
    </Page>
  );
}
