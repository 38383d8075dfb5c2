import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { hrefOf } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { Button, ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Guide } from '@/lib/lab/guide';
import { Saw } from '../checks';

interface GuideNewsProps {
  guide: Guide;
  /** Left out while the guide is on the incident's task already. */
  toIncident?(): void;
}

/** What other people have sent the learner, and what has failed their attempt. It stays in view above the lesson. */
export function GuideNews({ guide: { room, comments, reviews, alarm, tasks }, toIncident }: GuideNewsProps): ReactNode {
  const t = useTranslations('lab.guide');
  const { actionId: incident, checks } = tasks.recover;
  const injected = toIncident && checks.some(({ saw }) => saw === 'approveIncident');
  const [dismissed, setDismissed] = useState<string[]>([]);
  const messages = [
    ...(room?.announcement ? [{ tone: 'warning' as const, title: t('announcement'), text: room.announcement }] : []),
    ...comments.slice(-1).map(({ by, text }) => ({ tone: 'info' as const, title: t('comment', { by }), text })),
  ];
  return (
    <div
      role="status"
      className="max-h-[35dvh] shrink-0 space-y-2 overflow-y-auto text-[13px] not-empty:border-b not-empty:p-3"
    >
      {reviews.map(({ actionId, from }) => (
        <Notice key={actionId} title={<Inert text={t('asked', { name: from })} />}>
          <ButtonLink href={`/course/review/${actionId}`} variant="primary" size="sm">
            {t('review')}
          </ButtonLink>
        </Notice>
      ))}
      {injected && (
        <Notice title={t('injected')}>
          <ButtonLink href={hrefOf('/inbox', { item: incident })} onClick={toIncident} variant="primary" size="sm">
            {t('review')}
          </ButtonLink>
        </Notice>
      )}
      {alarm && (
        <Notice tone="danger" title={t('alarm')}>
          <p>
            <Saw saw="alarm" values={{ kind: alarm.kind, place: alarm.place, text: alarm.text }} />
          </p>
          <p className="text-soft">{t('alarmNext')}</p>
        </Notice>
      )}
      {messages
        .filter(({ text }) => !dismissed.includes(text))
        .map(({ tone, title, text }) => (
          <Notice key={title} tone={tone} title={<Inert text={title} />} className="relative pr-9">
            <Inert text={text} />
            <Button
              variant="ghost"
              size="icon"
              aria-label={t('dismiss')}
              className="absolute top-1.5 right-1.5"
              onClick={() => setDismissed([...dismissed, text])}
            >
              <X aria-hidden />
            </Button>
          </Notice>
        ))}
    </div>
  );
}
