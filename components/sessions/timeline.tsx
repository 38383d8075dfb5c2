import { clsx } from 'clsx';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { UnlessGuest } from '@/components/guest';
import { actionHref, sessionHref } from '@/components/links';
import { ReceiptList } from '@/components/review/check-line';
import { FileView } from '@/components/text/diff';
import { FindingText } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Copyable } from '@/components/ui/copy';
import { Disclosure } from '@/components/ui/disclosure';
import { Time } from '@/components/ui/time';
import type { EventType, LogEvent } from '@/lib/log/events';
import type { Category } from '@/lib/skills/pack';
import { EventSentence } from './event-sentence';

const DOTS: Partial<Record<EventType, string>> = {
  'action.decided': 'border-accent bg-accent',
  'action.done': 'border-success bg-success',
  'action.failed': 'border-danger bg-danger',
  'action.unknown': 'border-danger bg-danger',
  'action.stale': 'border-warning bg-warning',
  'action.expired': 'border-warning bg-warning',
  'stop.opened': 'border-danger bg-danger',
  'request.refused': 'border-danger bg-surface',
  'halt.set': 'border-danger bg-danger',
};

/** Why it happened: what a check saw, what a refusal said, or what the person wrote. */
function Reasons({ event, categories }: { event: LogEvent; categories: Category[] }): ReactNode {
  const t = useTranslations('problems');
  const { data } = event;
  const finding = 'why' in data ? data.why : 'failure' in data ? data.failure : undefined;
  const said = 'reason' in data && event.type !== 'stop.opened' ? data.reason : undefined;
  return (
    <>
      {finding && (
        <p className="text-soft">
          <FindingText finding={finding} categories={categories} />
        </p>
      )}
      {event.type === 'request.refused' && (
        <p className="text-soft">
          <Inert text={t(`${event.data.problem}.detail`, event.data.values)} />
        </p>
      )}
      {said && (
        <blockquote className="border-l-2 border-line-strong pl-2.5 whitespace-pre-wrap text-soft">
          <Inert text={said} />
        </blockquote>
      )}
    </>
  );
}

interface EntryProps {
  event: LogEvent;
  categories: Category[];
  linksSession: boolean;
}

function Entry({ event, categories, linksSession }: EntryProps): ReactNode {
  const t = useTranslations('sessions.timeline');
  const { data, seq, actionId, sessionId, traceId } = event;
  const receipts = ('receipts' in data && data.receipts) || [];
  const durationMs = 'durationMs' in data ? data.durationMs : undefined;
  return (
    <li id={`event-${seq}`} className="group relative flex gap-3 px-3.5 py-2.5 target:bg-accent-soft">
      <span
        aria-hidden
        className="absolute inset-y-0 left-[18.5px] w-px bg-line-strong group-first:top-4 group-last:bottom-auto group-last:h-4 group-only:hidden"
      />
      <span
        aria-hidden
        className={clsx(
          'relative mt-[5px] size-2.5 shrink-0 rounded-full border-2',
          DOTS[event.type] ?? 'border-control bg-surface',
        )}
      />
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex flex-wrap items-baseline justify-between gap-x-4">
          <p className="min-w-0 flex-1 basis-64 font-medium">
            <EventSentence event={event} categories={categories} />
          </p>
          <p className="text-xs whitespace-nowrap text-muted tabular-nums">
            {durationMs !== undefined && `${t('took', { ms: durationMs })} · `}
            <Time at={event.at} format={linksSession ? 'absolute' : 'clock'} />
          </p>
        </div>
        <Reasons event={event} categories={categories} />
        <div className="flex flex-wrap items-center gap-x-4 text-[13px] *:open:order-last *:open:w-full">
          {receipts.length > 0 && (
            <Disclosure summary={t('receipts', { count: receipts.length })}>
              <ReceiptList receipts={receipts} categories={categories} />
            </Disclosure>
          )}
          <Disclosure summary={t('raw', { seq })}>
            <div className="rounded-lg border bg-subtle">
              <p className="border-b px-3.5 py-1 text-xs text-muted">
                {t('trace')} <Copyable text={traceId} what={t('trace')} />
              </p>
              <FileView text={JSON.stringify(event, null, 2)} />
            </div>
          </Disclosure>
          {actionId && (linksSession || event.type === 'action.requested') && (
            <UnlessGuest>
              <Link href={actionHref(actionId)} prefetch={false} className="link leading-6 text-muted">
                {t('card')}
              </Link>
            </UnlessGuest>
          )}
          {sessionId && linksSession && (
            <Link
              href={`${sessionHref(sessionId)}#event-${seq}`}
              prefetch={false}
              className="link leading-6 text-muted"
            >
              {t('session')}
            </Link>
          )}
        </div>
      </div>
    </li>
  );
}

interface TimelineProps {
  events: LogEvent[];
  categories: Category[];
  linksSession?: boolean;
}

/** Events as sentences, each with its receipts and its raw form a click away. */
export function Timeline({ events, categories, linksSession = false }: TimelineProps): ReactNode {
  return (
    <ol className="py-1.5">
      {events.map((event) => (
        <Entry key={event.seq} event={event} categories={categories} linksSession={linksSession} />
      ))}
    </ol>
  );
}
