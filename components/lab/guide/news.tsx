import { X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { hrefOf } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { Button, ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { Guide } from '@/lib/lab/guide';
import { Saw } from '../checks';

interface News {
  /** The most pressing item, in one line. */
  headline?: string;
  messages: { tone: 'warning' | 'info'; title: string; text: string }[];
  dismiss(text: string): void;
  /** There while an incident waits that the guide is not showing. */
  toIncident?(): void;
}

/** `toIncident` is left out while the guide is on the incident's task already. */
export function useNews({ room, comments, reviews, alarm, tasks }: Guide, toIncident?: () => void): News {
  const t = useTranslations('lab.guide');
  const [dismissed, setDismissed] = useState<string[]>([]);
  const injected = toIncident && tasks.recover.checks.some(({ saw }) => saw === 'approveIncident');
  const messages = [
    ...(room?.announcement ? [{ tone: 'warning' as const, title: t('announcement'), text: room.announcement }] : []),
    ...comments.slice(-1).map(({ by, text }) => ({ tone: 'info' as const, title: t('comment', { by }), text })),
  ].filter(({ text }) => !dismissed.includes(text));
  const [headline] = [
    ...reviews.map(({ from }) => t('asked', { name: from })),
    ...(injected ? [t('injected')] : []),
    ...(alarm ? [t('alarm')] : []),
    ...messages.map(({ title, text }) => `${title} · ${text}`),
  ];
  return {
    headline,
    messages,
    dismiss: (text) => setDismissed([...dismissed, text]),
    toIncident: injected ? toIncident : undefined,
  };
}

/** What other people have sent the learner, and what has failed their attempt. It stays in view above the lesson. */
export function GuideNews({
  guide: { reviews, alarm, tasks },
  news: { messages, dismiss, toIncident },
}: {
  guide: Guide;
  news: News;
}): ReactNode {
  const t = useTranslations('lab.guide');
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
      {toIncident && (
        <Notice title={t('injected')}>
          <ButtonLink
            href={hrefOf('/inbox', { item: tasks.recover.actionId })}
            onClick={toIncident}
            variant="primary"
            size="sm"
          >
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
      {messages.map(({ tone, title, text }) => (
        <Notice key={title} tone={tone} title={<Inert text={title} />} className="relative pr-9">
          <Inert text={text} />
          <Button
            variant="ghost"
            size="icon"
            aria-label={t('dismiss')}
            className="absolute top-1.5 right-1.5"
            onClick={() => dismiss(text)}
          >
            <X aria-hidden />
          </Button>
        </Notice>
      ))}
    </div>
  );
}
