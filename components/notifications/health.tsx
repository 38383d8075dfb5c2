import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import type { WebhookView } from '@/lib/notifications/views';
import { OutcomeText } from './outcome';

const TONES = { gone: 'danger', failing: 'danger', working: 'success', untried: 'neutral' } as const;

export function HealthBadges({ webhook: { gone, fault, deliveredAt, counts } }: { webhook: WebhookView }): ReactNode {
  const t = useTranslations('notifications.health');
  const health = gone ? 'gone' : fault ? 'failing' : deliveredAt ? 'working' : 'untried';
  return (
    <span className="inline-flex flex-wrap gap-1">
      <Badge tone={TONES[health]}>{t(health)}</Badge>
      {counts.pending > 0 && <Badge>{t('pending', { count: counts.pending })}</Badge>}
      {counts.failed > 0 && <Badge tone="warning">{t('failed', { count: counts.failed })}</Badge>}
    </span>
  );
}

export function HealthNotice({ webhook: { gone, fault, failures, counts } }: { webhook: WebhookView }): ReactNode {
  const t = useTranslations('notifications.health');
  // With nothing held up, it was only a test, whose answer is on the page already.
  if (!fault || (!gone && counts.pending === 0)) return null;
  return (
    <Notice tone="warning" title={gone ? t('goneTitle') : t('failingTitle', { count: failures })}>
      <OutcomeText outcome={fault} /> {!gone && t('failingHow')}
    </Notice>
  );
}
