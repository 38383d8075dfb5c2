import { Inbox } from 'lucide-react';
import { clsx } from 'clsx';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryChoice, queryCursor, queryText, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { News } from '@/components/inbox/news';
import { PinAddress } from '@/components/inbox/pin-address';
import { Position } from '@/components/inbox/position';
import { InboxRow } from '@/components/inbox/row';
import { Shortcuts } from '@/components/inbox/shortcuts';
import { hrefOf } from '@/components/links';
import { ReviewCard } from '@/components/review/review-card';
import { StopCard } from '@/components/review/stop-card';
import { SamplesNotice } from '@/components/tickets/samples-notice';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import { BackLink } from '@/components/ui/page';
import { Pager } from '@/components/ui/pager';
import { Tabs } from '@/components/ui/tabs';
import { bridge } from '@/lib/bridge';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import { INBOX_TABS } from '@/lib/views/filters';
import { reviewActionsFor } from '../actions-for';
import { removeSamples } from '../tickets/actions';

export const generateMetadata = titled('inbox');

interface Around {
  previous?: string;
  next?: string;
  back: ReactNode;
}

async function Item({
  context,
  id,
  around: { back, ...neighbours },
}: {
  context: Context;
  id: string;
  around: Around;
}): Promise<ReactNode> {
  const { verbs } = bridge();
  const actions = reviewActionsFor(context);
  const stopped = id.startsWith('stp_') ? show(await verbs.getStop(context, { stopId: id })) : undefined;
  // A stop that an action caused is dealt with on that action's card.
  const actionId = stopped ? (stopped.stop.held ? null : stopped.stop.actionId) : id;
  if (stopped && !actionId) {
    return (
      <>
        <StopCard
          view={stopped}
          actions={actions}
          back={back}
          pager={<Position {...neighbours} settled={stopped.stop.resolution !== null} />}
        />
        <Shortcuts card={id} />
      </>
    );
  }
  const review = show(await verbs.getReview(context, { actionId: actionId ?? id }));
  const settled = !['pending', 'unknown', 'stale', 'expired', 'failed'].includes(review.action.state);
  return (
    <>
      <ReviewCard
        review={review}
        actions={actions}
        viewerId={context.actor.id}
        back={back}
        pager={<Position {...neighbours} settled={settled} />}
      />
      <Shortcuts card={review.action.fingerprint} />
    </>
  );
}

export default async function InboxPage({ searchParams }: PageProps): Promise<ReactNode> {
  const context = await signedIn();
  const { verbs } = bridge();
  const t = await getTranslations('inbox');
  const query = await searchParams;
  const tab = queryChoice(query, 'tab', INBOX_TABS) ?? 'review';
  const cursor = queryCursor(query);
  const asked = queryText(query, 'item');

  const { counts, seq } = show(await verbs.countInbox(context, {}));
  const { items, nextCursor } = show(await verbs.listInbox(context, { tab, cursor, keep: asked }));
  const samples = show(await verbs.countSamples(context, {})).count;
  const selected = asked ?? items[0]?.id;
  const inTab = { tab: tab === 'review' ? undefined : tab };
  const hrefTo = (item?: string): string => hrefOf('/inbox', { ...inTab, cursor, item });
  const index = items.findIndex(({ id }) => id === selected);
  const [previous, next] = [items[index - 1], items[index + 1]].map((item) => item && hrefTo(item.id));
  const tabs = INBOX_TABS.filter((each) => counts[each] > 0 || each === tab || each === 'review' || each === 'stopped');

  const nothing = (
    <EmptyState
      as="h1"
      icon={<Inbox />}
      title={t(`empty.${tab}.title`)}
      className="flex-1"
      action={
        tab === 'review' && (
          <div className="flex flex-wrap justify-center gap-2">
            <ButtonLink href="/tickets" variant="primary">
              {t('empty.toTickets')}
            </ButtonLink>
            {can(context.actor, 'administer') && <ButtonLink href="/connect">{t('empty.toConnect')}</ButtonLink>}
          </div>
        )
      }
    >
      {t(`empty.${tab}.how`)}
    </EmptyState>
  );

  return (
    <div className="flex h-full">
      <section
        aria-label={t('list')}
        className={clsx(
          'relative flex w-full shrink-0 flex-col @min-[54rem]/main:w-68 @5xl/main:w-80 @min-[54rem]/main:border-r',
          asked && '@max-[54rem]/main:hidden',
        )}
      >
        <Tabs
          label={t('tabsLabel')}
          className="border-b p-2.5"
          tabs={tabs.map((each) => ({
            href: hrefOf('/inbox', { tab: each === 'review' ? undefined : each }),
            label: t(`tabs.${each}`),
            count: counts[each],
            current: each === tab,
          }))}
        />
        <div className="flex min-h-0 flex-1 flex-col overflow-y-auto">
          <ul>
            {items.map((item) => (
              <InboxRow key={item.id} item={item} href={hrefTo(item.id)} selected={item.id === selected} />
            ))}
          </ul>
          <div className="p-3 empty:hidden">
            <Pager path="/inbox" query={inTab} cursor={cursor} nextCursor={nextCursor} />
          </div>
          {!selected && <div className="flex flex-1 @min-[54rem]/main:hidden">{nothing}</div>}
        </div>
        {samples > 0 && can(context.actor, 'review') && (
          <SamplesNotice count={samples} remove={removeSamples} compact />
        )}
        <News tab={tab} seq={seq} count={counts[tab]} empty={items.length === 0} />
      </section>
      <div className={clsx('flex min-w-0 flex-1', !asked && '@max-[54rem]/main:hidden')}>
        {selected ? (
          <Item
            key={selected}
            context={context}
            id={selected}
            around={{
              previous,
              next: next ?? (nextCursor ? hrefOf('/inbox', { ...inTab, cursor: nextCursor }) : undefined),
              back: <BackLink href={hrefTo()} label={t('back')} className="@min-[54rem]/main:hidden" />,
            }}
          />
        ) : (
          nothing
        )}
        {selected && !asked && <PinAddress href={hrefTo(selected)} />}
      </div>
    </div>
  );
}
