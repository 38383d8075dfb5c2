import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Outcome } from '@/lib/kernel/webhooks';

function meaningOf(status: number): 'accepted' | 'redirect' | 'gone' | 'busy' | 'refused' {
  if (status < 300) return 'accepted';
  if (status < 400) return 'redirect';
  if (status === 410) return 'gone';
  return status === 429 || status >= 500 ? 'busy' : 'refused';
}

/** How an attempt ended, and what to do about it. */
export function OutcomeText({ outcome }: { outcome: Outcome }): ReactNode {
  const t = useTranslations('notifications.outcome');
  if (outcome.kind === 'answered') return t(meaningOf(outcome.status), { status: outcome.status });
  const { kind, ...values } = outcome;
  return t(kind, values);
}
