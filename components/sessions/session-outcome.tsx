import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { actionHref, hrefOf, sessionHref, stopHref } from '@/components/links';
import { StateBadge, StopBadge } from '@/components/review/badges';
import { Badge } from '@/components/ui/badge';
import type { SessionSummary } from '@/lib/views/sessions';

/** Where a session has got to: its open stop, else its latest action, else the stop that ended it. */
export function SessionOutcome({ session: { action, stop } }: { session: SessionSummary }): ReactNode {
  const t = useTranslations('sessions');
  if (stop && (!stop.resolution || !action))
    return <StopBadge reason={stop.reason} cleared={stop.resolution !== null} />;
  return action ? <StateBadge state={action.state} /> : <Badge>{t('noCalls')}</Badge>;
}

/** The page on which that outcome is dealt with, or read. */
export function outcomeHref({ id, action, stop }: SessionSummary): string {
  if (stop && !stop.resolution) return stopHref(stop.id);
  if (!action) return sessionHref(id);
  return action.state === 'pending' ? hrefOf('/inbox', { item: action.id }) : actionHref(action.id);
}
