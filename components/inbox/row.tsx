import { clsx } from 'clsx';
import { Check, Clock, MessageCircleReply, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { memo, useEffect, useRef, type ReactNode } from 'react';
import { RiskBadge, StateBadge, StopBadge } from '@/components/review/badges';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { useBrowserClock } from '@/components/ui/browser-clock';
import { Time } from '@/components/ui/time';
import { TIMED_TABS } from '@/lib/kernel/inbox';
import type { InboxRow } from '@/lib/views/inbox-row';
import { inboxHref } from './address';
import { followedBy } from './followed-by';
import type { Queue } from './queue';

const SOON_MS = 3_600_000;

function ActionBadges({ action }: { action: NonNullable<InboxRow['action']> }): ReactNode {
  const t = useTranslations();
  const { state, warnings, found, pieces, revised, irreversible, approvals } = action;
  const [warning] = warnings;
  if (state !== 'pending') return <StateBadge state={state} />;
  // The row has room for two, so the gravest come first.
  const badges = [
    warning && (
      <Badge key="warning" tone="warning">
        <TriangleAlert aria-hidden />
        {warnings.length > 1 ? t('inbox.warnings', { count: warnings.length }) : t(`words.gate.${warning}`)}
      </Badge>
    ),
    irreversible && (
      <Badge key="irreversible" tone="danger">
        {t('review.noUndo')}
      </Badge>
    ),
    revised && (
      <Badge key="revised" tone="info">
        {revised === 'answered' && <MessageCircleReply aria-hidden />}
        {t(`inbox.${revised}`)}
      </Badge>
    ),
    approvals.needed > 1 && (
      <Badge key="approvals" tone="info">
        {t('review.approvals', { count: approvals.given, needed: approvals.needed })}
      </Badge>
    ),
  ].filter(Boolean);
  if (badges.length > 0 || pieces === 0) return badges;
  return (
    <Badge tone="success">
      <Check aria-hidden />
      {t('inbox.found', { found, pieces })}
    </Badge>
  );
}

/** Its age, or its time left where that is short or is what the list goes by. */
function When({ row: { since, action, tab }, byTimeLeft }: { row: InboxRow; byTimeLeft: boolean }): ReactNode {
  const t = useTranslations('inbox');
  const clock = useBrowserClock();
  const expiresAt = tab && TIMED_TABS.includes(tab) ? action?.expiresAt : undefined;
  const isSoon = expiresAt !== undefined && clock !== undefined && expiresAt - clock < SOON_MS;
  if (!expiresAt || !(isSoon || byTimeLeft))
    return <Time at={since} format="short" className="shrink-0 text-xs text-muted" />;
  return (
    <span className={clsx('flex shrink-0 items-center gap-1 text-xs', isSoon ? 'text-warning' : 'text-muted')}>
      <Clock role="img" aria-label={t('expires')} className="size-3" />
      <Time at={expiresAt} format="short" />
    </span>
  );
}

interface RowProps {
  queue: Queue;
  row: InboxRow;
  selected: boolean;
  /** Set on the first row of each group, where the list is sorted into groups. */
  heading?: string;
}

export const Row = memo(function Row({ queue, row, selected, heading }: RowProps): ReactNode {
  const t = useTranslations('inbox');
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (!selected) return undefined;
    // In the frame that draws the card, so that the page is laid out once.
    const frame = requestAnimationFrame(() => link.current?.scrollIntoView({ block: 'nearest' }));
    return () => cancelAnimationFrame(frame);
  }, [selected]);

  const { view } = queue;
  const { id, name, summary, risk, action, stop, by, tab } = row;
  const isOver = tab === undefined || (tab !== view.tab && tab !== 'review');
  return (
    <li className="border-b">
      {heading && (
        <p className="truncate border-b bg-subtle px-4 py-1 text-xs font-medium text-soft">
          <Inert text={heading} />
        </p>
      )}
      <a
        ref={link}
        href={inboxHref(view, id)}
        {...followedBy(() => queue.select(id))}
        // One stop for the Tab key, and not hundreds between the list and the card.
        tabIndex={selected ? undefined : -1}
        aria-current={selected ? 'true' : undefined}
        className={clsx(
          'block h-21 scroll-my-21 space-y-0.5 border-l-[3px] border-transparent py-2 pr-4 pl-[13px] -outline-offset-2 contain-strict',
          selected ? '@min-[54rem]/main:border-primary @min-[54rem]/main:bg-accent-soft/60' : 'hover:bg-subtle',
        )}
      >
        <span className="flex items-baseline justify-between gap-3">
          <bdi className={clsx('truncate', isOver ? 'text-muted' : 'font-semibold')}>{name}</bdi>
          <When row={row} byTimeLeft={view.sort === 'due' || view.within !== undefined} />
        </span>
        <span className={clsx('block truncate', isOver ? 'text-muted' : 'text-soft')}>
          <Inert text={summary || t('stoppedCall')} />
        </span>
        <span className="flex h-6 flex-wrap items-center gap-x-1.5 gap-y-2 overflow-hidden pt-1">
          {risk && !isOver && stop?.reason !== 'high_risk' && <RiskBadge risk={risk} />}
          {action && <ActionBadges action={action} />}
          {stop && <StopBadge reason={stop.reason} cleared={stop.resolution !== null} />}
          {!isOver && !risk && <bdi className="min-w-0 flex-1 truncate text-xs text-muted">{row.agent}</bdi>}
          {isOver && by && <bdi className="min-w-0 flex-1 truncate text-xs text-muted">{t('by', { name: by })}</bdi>}
        </span>
      </a>
    </li>
  );
});
