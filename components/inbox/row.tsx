import { clsx } from 'clsx';
import { Check, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { RiskBadge, StateBadge, StopBadge } from '@/components/review/badges';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Time } from '@/components/ui/time';
import type { InboxItem } from '@/lib/views/inbox';
import { KeepInView } from './keep-in-view';

function ActionBadges({
  action: { state, warnings, found, pieces, revised, outside },
}: {
  action: NonNullable<InboxItem['action']>;
}): ReactNode {
  const t = useTranslations();
  const [warning] = warnings;
  if (state !== 'pending') return <StateBadge state={state} />;
  if (warning) {
    return (
      <Badge tone="warning">
        <TriangleAlert aria-hidden />
        {warnings.length > 1 ? t('inbox.warnings', { count: warnings.length }) : t(`words.gate.${warning}`)}
      </Badge>
    );
  }
  return (
    <>
      {pieces > 0 && (
        <Badge tone="success">
          <Check aria-hidden />
          {t('inbox.found', { found, pieces })}
        </Badge>
      )}
      {outside && pieces === 0 && <Badge tone="danger">{t('review.noUndo')}</Badge>}
      {revised && <Badge>{t('inbox.revised')}</Badge>}
    </>
  );
}

export function InboxRow({ item, href, selected }: { item: InboxItem; href: string; selected: boolean }): ReactNode {
  const t = useTranslations('inbox');
  const { name, summary, since, risk, action, stop } = item;
  return (
    <li className="border-b">
      <Link
        href={href}
        prefetch={false}
        scroll={false}
        aria-current={selected ? 'true' : undefined}
        className={clsx(
          'block space-y-1 border-l-[3px] border-transparent py-2.5 pr-4 pl-[13px] -outline-offset-2',
          selected ? '@min-[54rem]/main:border-primary @min-[54rem]/main:bg-accent-soft/60' : 'hover:bg-subtle',
        )}
      >
        <span className="flex items-baseline justify-between gap-3">
          <bdi className="truncate font-semibold">{name}</bdi>
          <Time at={since} format="short" className="shrink-0 text-xs text-muted" />
        </span>
        <span className="block truncate text-soft">
          <Inert text={summary || t('stoppedCall')} />
        </span>
        <span className="flex h-5 gap-1.5 overflow-hidden">
          {risk && stop?.reason !== 'high_risk' && <RiskBadge risk={risk} />}
          {action && <ActionBadges action={action} />}
          {stop && <StopBadge reason={stop.reason} cleared={stop.resolution !== null} />}
        </span>
      </Link>
      {selected && <KeepInView />}
    </li>
  );
}
