'use client';

import { useFormatter, useNow, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { MINUTE_MS } from '@/lib/kernel/time';
import { useBrowserClock } from './browser-clock';

const FORMATS = {
  absolute: { year: 'numeric', month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' },
  date: { year: 'numeric', month: 'short', day: 'numeric' },
  clock: { hour: 'numeric', minute: '2-digit', second: '2-digit' },
} as const;

interface TimeProps {
  /** Milliseconds since 1970, or ISO 8601. */
  at: number | string;
  /** `relative` is "12 minutes ago" or "in 7 days", and `short` is "12m ago". Both keep up with the clock. */
  format?: 'relative' | 'short' | keyof typeof FORMATS;
  className?: string;
}

let browserZone: string | undefined;

function zoneOfBrowser(): string {
  return (browserZone ??= Intl.DateTimeFormat().resolvedOptions().timeZone);
}

/** A moment in the viewer's own zone. The server does not know that zone, so what it renders is UTC, and says so. */
export function Time({ at, format = 'relative', className }: TimeProps): ReactNode {
  const t = useTranslations('ui');
  const formatter = useFormatter();
  const renderedAt = useNow();
  const clock = useBrowserClock();
  const date = new Date(at);
  const timeZone = clock === undefined ? 'UTC' : zoneOfBrowser();

  function words(): string {
    if (format !== 'relative' && format !== 'short') {
      const timeZoneName = clock === undefined && format !== 'date' ? 'short' : undefined;
      return formatter.dateTime(date, { ...FORMATS[format], timeZone, timeZoneName });
    }
    const now = clock ?? renderedAt.getTime();
    const aheadMs = date.getTime() - now;
    if (Math.abs(aheadMs) < MINUTE_MS) return t(aheadMs > 0 ? 'underAMinute' : 'justNow');
    return formatter.relativeTime(date, { now, style: format === 'short' ? 'narrow' : 'long' });
  }

  return (
    // Node and a browser may word the same time differently. The key has React replace the server's element.
    <time
      key={clock === undefined ? 'server' : 'browser'}
      suppressHydrationWarning
      dateTime={date.toISOString()}
      title={formatter.dateTime(date, { dateStyle: 'medium', timeStyle: 'long', timeZone })}
      className={className}
    >
      {words()}
    </time>
  );
}
