import { LoaderCircle } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { actionHref, hrefOf, sessionHref } from '@/components/links';
import { StateBadge } from '@/components/review/badges';
import { EventSentence } from '@/components/sessions/event-sentence';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import type { LogEvent } from '@/lib/log/events';
import type { Category } from '@/lib/skills/pack';
import type { Arrival } from '@/lib/views/arrival';

/** A client opens its session as it connects, before its model has called anything. */
export function firstCallIn({ events }: Arrival): LogEvent | undefined {
  return events.find(({ type }) => type !== 'session.opened');
}

function CallNotice({
  agent,
  arrival: { action },
  call,
}: {
  agent: string;
  arrival: Arrival;
  call: LogEvent;
}): ReactNode {
  const t = useTranslations('connect.arrival');
  const waits = action?.state === 'pending';
  const elsewhere = call.sessionId ? sessionHref(call.sessionId) : hrefOf('/log/events', { trace: call.traceId });
  return (
    <Notice
      tone={action ? 'success' : 'warning'}
      title={t('called', { agent })}
      action={
        <ButtonLink variant={waits ? 'primary' : 'secondary'} href={action ? actionHref(action.id) : elsewhere}>
          {t(waits ? 'review' : 'see')}
        </ButtonLink>
      }
    >
      {action ? (
        <p className="flex flex-wrap items-center gap-2">
          <code>{action.tool}</code>
          <StateBadge state={action.state} />
        </p>
      ) : (
        t('noAction')
      )}
    </Notice>
  );
}

export function ArrivalView({
  agent,
  arrival,
  categories,
}: {
  agent: string;
  arrival: Arrival;
  categories: Category[];
}): ReactNode {
  const t = useTranslations('connect.arrival');
  const { events } = arrival;
  const call = firstCallIn(arrival);
  return (
    <>
      {call ? (
        <CallNotice agent={agent} arrival={arrival} call={call} />
      ) : (
        <div className="flex gap-2.5 rounded-lg border px-3 py-2.5">
          <LoaderCircle aria-hidden className="mt-0.5 size-4 shrink-0 text-muted motion-safe:animate-spin" />
          <div className="min-w-0 space-y-1 wrap-anywhere">
            <p className="font-medium">{t(events.length > 0 ? 'connected' : 'waiting', { agent })}</p>
            {events.length === 0 && <p className="text-[13px] text-muted">{t('ifNothing')}</p>}
          </div>
        </div>
      )}
      {events.length > 0 && (
        <ul className="space-y-1 text-[13px]">
          {events.map((event) => (
            <li key={event.seq} className="flex justify-between gap-4">
              <span className="min-w-0 text-soft">
                <EventSentence event={event} categories={categories} />
              </span>
              <Time at={event.at} className="shrink-0 text-muted" />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
