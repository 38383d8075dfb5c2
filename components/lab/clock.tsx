'use client';

import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useEffect, useState, type ReactNode } from 'react';
import type { ClassClock } from '@/lib/kernel/lab';
import { MINUTE_MS } from '@/lib/kernel/time';
import { readClock } from '@/lib/lab/clock';

interface ClockProps {
  clock: ClassClock;
  /** The server's time when it sent the clock. */
  now: number;
}

/** The server's time, carried forward here, so that a laptop whose own clock is wrong shows the same as the wall. */
export function useServerTime(sentAt: number): number {
  const [ticked, setTicked] = useState(sentAt);
  useEffect(() => {
    const heardAt = performance.now();
    const timer = setInterval(() => setTicked(sentAt + performance.now() - heardAt), 1000);
    return () => clearInterval(timer);
  }, [sentAt]);
  return Math.max(sentAt, ticked);
}

export function minutesAndSeconds(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function PhaseName({ clock, now }: ClockProps): ReactNode {
  const t = useTranslations('lab.phases');
  return t(readClock(clock, useServerTime(now)).phase);
}

export function TimeLeft({ clock, now }: ClockProps): ReactNode {
  const t = useTranslations('lab.clock');
  const { state, leftMs } = readClock(clock, useServerTime(now));
  if (state === 'waiting' || state === 'over') return t(state);
  return (
    <span role="timer" className="tabular-nums">
      {minutesAndSeconds(leftMs)}
      {state === 'paused' && (
        <span className="ml-1.5 text-[max(0.5em,0.75rem)] font-medium text-warning">{t('paused')}</span>
      )}
    </span>
  );
}

export function PhaseBar({ clock, now }: ClockProps): ReactNode {
  const t = useTranslations('lab');
  const { index, leftMs, state } = readClock(clock, useServerTime(now));
  return (
    <ol className="relative flex gap-1.5 max-sm:pb-6">
      {clock.phases.map(({ phase, ms }, at) => (
        <li
          key={phase}
          aria-current={at === index && state !== 'waiting' ? 'step' : undefined}
          style={{ flex: `${Math.max(ms / MINUTE_MS, 12)} 1 0` }}
          className="min-w-0"
        >
          <div className="h-1.5 overflow-hidden rounded-full bg-active">
            <div
              className="h-full bg-primary"
              style={{ width: `${at < index ? 100 : at > index ? 0 : 100 * (1 - leftMs / ms)}%` }}
            />
          </div>
          {/* A phone has room for one name. */}
          <p
            className={clsx(
              'mt-1.5 text-[0.85em]/tight sm:pr-[0.75em]',
              at === index ? 'max-sm:absolute max-sm:left-0' : 'max-sm:sr-only',
            )}
          >
            <span className="font-semibold">{t(`phases.${phase}`)}</span>{' '}
            <span className="whitespace-nowrap text-muted sm:block">
              {t('clock.minutes', { minutes: ms / MINUTE_MS })}
            </span>
          </p>
        </li>
      ))}
    </ol>
  );
}
