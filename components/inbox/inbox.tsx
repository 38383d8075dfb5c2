'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useEffect, useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore, type ReactNode } from 'react';
import { prefers } from '@/components/keys/preferences';
import { Shortcuts } from '@/components/keys/shortcuts';
import { usePulse } from '@/components/live/live';
import type { ReviewActions } from '@/components/review/review-actions';
import { useHydrated } from '@/components/ui/use-hydrated';
import type { Actor } from '@/lib/kernel/context';
import type { InboxView } from '@/lib/kernel/inbox';
import { can } from '@/lib/kernel/roles';
import type { Category } from '@/lib/skills/pack';
import { withinInbox } from './acting';
import { ask } from './ask';
import type { BulkAction } from './bulk-dialog';
import { Header } from './header';
import { List } from './list';
import { Nothing } from './nothing';
import { OpenItem } from './open-item';
import { Setbacks } from './outcomes';
import { createQueue, type Drawn, type Queue } from './queue';
import { useAddress } from './use-address';

interface InboxProps {
  view: InboxView;
  drawn: Drawn;
  categories: Category[];
  viewer: Actor;
  /** Left out for a viewer who may only look. */
  actions?: ReviewActions;
  bulk?: BulkAction;
  /** Below the list. */
  footer?: ReactNode;
}

/** Until the scripts run, a form posts to its server action as it is. */
function useActions(queue: Queue, viewer: Actor, actions?: ReviewActions): ReviewActions | undefined {
  const t = useTranslations('inbox.outcome');
  const noAnswer = useTranslations('ui.noAnswer');
  const hydrated = useHydrated();
  return useMemo(() => {
    if (!actions || !hydrated) return actions;
    return withinInbox(actions, {
      queue,
      viewer: viewer.name,
      // A learner stays to see what their decision did, and their guide leads on from there.
      advances: () => prefers('advance') && !can(viewer, 'learn'),
      problems: {
        noAnswer: { code: 'unavailable', title: noAnswer('title'), detail: noAnswer('detail'), next: noAnswer('next') },
        badEnd: { code: 'unavailable', title: t('badEnd.title'), detail: t('badEnd.detail'), next: '' },
      },
    });
  }, [queue, viewer, actions, hydrated, t, noAnswer]);
}

/** Follows the address and the log. It draws nothing, so that news of either does not have the whole inbox drawn again. */
function Following({ queue, item }: { queue: Queue; item?: string }): null {
  useAddress(queue, item);
  const heard = usePulse()?.seq;
  useEffect(() => {
    if (heard !== undefined && heard > queue.read().standing.seq) void queue.check();
  }, [queue, heard]);
  return null;
}

/** One view of the inbox. Give it the view's address as its key. */
export function Inbox({ view, drawn, categories, viewer, actions, bulk, footer }: InboxProps): ReactNode {
  const t = useTranslations('inbox');
  const [queue] = useState(() => createQueue(view, drawn, ask));
  const state = useSyncExternalStore(queue.subscribe, queue.read, queue.read);
  const { opened, selected } = state;
  const pane = useRef<HTMLDivElement>(null);

  useEffect(() => queue.adopt(drawn), [queue, drawn]);

  // Where there is room for the list and a card side by side, the first item is open without being asked for.
  useEffect(() => {
    if (opened || !selected || !pane.current) return undefined;
    const observer = new ResizeObserver(([size]) => size?.contentRect.width && queue.select(selected));
    observer.observe(pane.current);
    return () => observer.disconnect();
  }, [queue, opened, selected]);

  // Before anything is drawn, so that no part of a card counts as read because the last one was scrolled to it.
  const showing = state.shown?.row.id;
  useLayoutEffect(() => void pane.current?.querySelector('[data-scrolls]')?.scrollTo(0, 0), [showing]);

  // The arrow keys then scroll the new card, and a screen reader starts on it.
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      if (
        !document.activeElement?.matches(
          'body, [data-inbox-list] a, [data-scrolls], [data-scrolls] a, [data-scrolls] summary',
        )
      )
        return;
      pane.current?.querySelector<HTMLElement>('[data-scrolls] h1')?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  }, [showing, opened]);

  const within = useActions(queue, viewer, actions);
  const nothing = <Nothing view={view} viewer={viewer} />;
  return (
    <div className="flex h-full flex-col">
      <Header queue={queue} state={state} viewer={viewer.name} />
      <div className="flex min-h-0 flex-1">
        <section
          data-inbox-list
          aria-label={t('list')}
          className={clsx(
            'flex w-full shrink-0 flex-col @min-[54rem]/main:w-68 @min-[54rem]/main:border-r @5xl/main:w-80',
            opened && '@max-[54rem]/main:hidden',
          )}
        >
          {/* Where there is room for a card beside the list, the card has the heading. */}
          {selected && <h1 className="sr-only @min-[54rem]/main:hidden">{t('list')}</h1>}
          <List queue={queue} state={state} categories={categories} bulk={bulk}>
            {!selected && <div className="flex flex-1 @min-[54rem]/main:hidden">{nothing}</div>}
          </List>
          {footer}
        </section>
        <div ref={pane} className={clsx('flex min-w-0 flex-1 flex-col', !opened && '@max-[54rem]/main:hidden')}>
          <Setbacks queue={queue} state={state} />
          <div className="flex min-h-0 flex-1 contain-strict">
            {selected ? <OpenItem queue={queue} state={state} viewer={viewer} actions={within} /> : nothing}
          </div>
        </div>
      </div>
      <Following queue={queue} item={opened ? selected : undefined} />
      <Shortcuts />
    </div>
  );
}
