import { clsx } from 'clsx';
import { ChevronDown, ChevronLeft, ChevronUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, type ReactNode } from 'react';
import { KeyList } from '@/components/keys/key-list';
import { Button, ButtonLink } from '@/components/ui/button';
import { Tabs } from '@/components/ui/tabs';
import { INBOX_TABS, type InboxCounts, type InboxTab } from '@/lib/kernel/inbox';
import { inboxHref } from './address';
import { followedBy } from './followed-by';
import { LatestOutcome } from './outcomes';
import type { Queue, QueueState } from './queue';
import { awaitsViewer } from './rows';

function Position({ queue, state: { rows, selected, next, arrived } }: { queue: Queue; state: QueueState }): ReactNode {
  const t = useTranslations('inbox');
  const index = rows.findIndex(({ id }) => id === selected);
  const below = rows.slice(index + 1);
  // Going down skips what has been dealt with. Going up is for looking back at it.
  const [up, down] = [
    rows[index - 1],
    below.find((row) => awaitsViewer(row, queue.view.tab)) ?? (next || arrived > 0 ? undefined : below[0]),
  ];
  const look = { variant: 'ghost', size: 'sm', className: 'px-1.5! pointer-coarse:size-9' } as const;
  return (
    <nav aria-label={t('position')} className="flex items-center">
      <Button
        {...look}
        keyHint="K"
        aria-label={t('previous')}
        title={t('previous')}
        disabled={!up}
        onClick={() => up && queue.select(up.id)}
      >
        <ChevronUp aria-hidden />
      </Button>
      <Button
        {...look}
        keyHint="J"
        aria-label={t('next')}
        title={t('next')}
        disabled={!down && !next && arrived === 0}
        onClick={() => (down ? queue.select(down.id) : void (next ? queue.advance() : queue.reload()))}
      >
        <ChevronDown aria-hidden />
      </Button>
    </nav>
  );
}

interface InboxTabsProps {
  current: InboxTab;
  counts: InboxCounts;
  opened: boolean;
}

const InboxTabs = memo(function InboxTabs({ current, counts, opened }: InboxTabsProps): ReactNode {
  const t = useTranslations('inbox');
  return (
    <Tabs
      label={t('tabsLabel')}
      className={clsx('min-w-0 py-1.5 @min-[54rem]/main:shrink-0', opened && '@max-[54rem]/main:hidden')}
      tabs={INBOX_TABS.map((tab, index) => ({
        href: inboxHref({ tab, sort: 'oldest' }),
        label: t(`tabs.${tab}`),
        count: index < 2 || counts[tab] > 0 ? counts[tab] : undefined,
        current: tab === current,
        keyHint: String(index + 1),
      }))}
    />
  );
});

/** It keeps its height whatever it says, so that nothing below it moves. */
export function Header({ queue, state, viewer }: { queue: Queue; state: QueueState; viewer: string }): ReactNode {
  const t = useTranslations('inbox');
  const { view } = queue;
  const { opened, standing } = state;
  return (
    <div className="flex min-h-11 shrink-0 items-center gap-1 border-b px-2.5">
      <InboxTabs current={view.tab} counts={standing.counts} opened={opened} />
      {opened && (
        <ButtonLink
          href={inboxHref(view)}
          {...followedBy(queue.backToList)}
          variant="ghost"
          size="sm"
          className="pl-1! @min-[54rem]/main:hidden"
        >
          <ChevronLeft aria-hidden />
          {t('back')}
        </ButtonLink>
      )}
      <div className={clsx('flex min-w-0 flex-1 items-center', !opened && '@max-[54rem]/main:hidden')}>
        <LatestOutcome queue={queue} state={state} viewer={viewer} />
        <Position queue={queue} state={state} />
      </div>
      <div className={clsx('ml-auto flex', opened && '@max-lg/main:hidden')}>
        <KeyList />
      </div>
    </div>
  );
}
