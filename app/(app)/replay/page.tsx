import { KeyRound } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { getActorName } from '@/app/_server/actor-name';
import { queryCursor, queryText, type PageProps, type Query } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { actionHref, sessionHref } from '@/components/links';
import { KeyTable } from '@/components/replay/key-table';
import { ReplayBench } from '@/components/replay/replay-bench';
import { strong } from '@/components/review/frame';
import { Inert } from '@/components/text/inert';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { Page, PageHeader } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Panel } from '@/components/ui/panel';
import { SearchForm } from '@/components/ui/search-form';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { replay } from './actions';

export const generateMetadata = titled('replay');

async function Keys({ context, query }: { context: Context; query: Query }): Promise<ReactNode> {
  const t = await getTranslations('replay');
  const [find, cursor] = [queryText(query, 'find'), queryCursor(query)];
  const { items, nextCursor } = show(await bridge().verbs.browseKeys(context, { find, cursor }));
  return (
    <Page width="wide">
      <PageHeader title={t('title')} description={t('description')} />
      <SearchForm action="/replay" name="find" value={find} label={t('findLabel')} button={t('find')} />
      <Panel flush>
        {items.length > 0 ? (
          <KeyTable keys={items} />
        ) : (
          <EmptyState icon={<KeyRound />} title={t(find ? 'noMatch' : 'none')}>
            {t('how')}
          </EmptyState>
        )}
      </Panel>
      <Pager path="/replay" query={{ find }} cursor={cursor} nextCursor={nextCursor} />
    </Page>
  );
}

async function OneKey({
  context,
  values,
}: {
  context: Context;
  values: { key: string; actorId: string };
}): Promise<ReactNode> {
  const t = await getTranslations('replay');
  const nameOf = await getActorName();
  const { session, first, effects, changed, actionId } = show(await bridge().verbs.getKey(context, values));
  return (
    <Page>
      <PageHeader
        back={{ href: '/replay', label: t('title') }}
        title={
          <code>
            <Inert text={values.key} />
          </code>
        }
        description={t.rich('usedBy', { name: nameOf(session.actorName), b: strong })}
        actions={
          <>
            <ButtonLink href={sessionHref(session.id)}>{t('toSession')}</ButtonLink>
            {actionId && <ButtonLink href={actionHref(actionId)}>{t('toCard')}</ButtonLink>}
          </>
        }
      />
      <ReplayBench
        values={values}
        first={first}
        effects={effects}
        changed={JSON.stringify(changed, null, 2)}
        action={can(context.actor, 'review') ? replay : undefined}
      />
    </Page>
  );
}

export default async function ReplayPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const query = await searchParams;
  // A key is taken exactly as it is, spaces and all.
  const [key, actorId] = [query.key, queryText(query, 'actor')];
  return typeof key === 'string' && key && actorId ? (
    <OneKey context={context} values={{ key, actorId }} />
  ) : (
    <Keys context={context} query={query} />
  );
}
