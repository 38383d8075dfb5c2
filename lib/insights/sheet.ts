import type { Row } from '@/db/schema';
import { SIGN_KINDS, type Examples, type Facet } from '@/lib/kernel/insights';
import { DAY_MS, HOUR_MS } from '@/lib/kernel/time';

export type Tally = Row<'tallies'>;
export type QueueHour = Row<'queueHours'>;

export const COUNTS = ['total', 'rejected', 'asked', 'edited', 'quick', 'unheeded'] as const;

export type Counts = Record<(typeof COUNTS)[number], number>;

export const EXAMPLES_KEPT = 3;

const NONE: Counts = { total: 0, rejected: 0, asked: 0, edited: 0, quick: 0, unheeded: 0 };

/** What one stretch of the log adds, before it is stored. */
export interface Sheet {
  workspaceId: string;
  tallies: Map<string, Tally>;
  hours: Map<number, QueueHour>;
}

export interface Mark extends Partial<Counts> {
  examples?: Examples;
}

export function startOf(at: number, spanMs: number): number {
  return Math.floor(at / spanMs) * spanMs;
}

export function addTo(tally: Tally, later: Mark): Tally {
  for (const name of COUNTS) tally[name] += later[name] ?? 0;
  for (const kind of SIGN_KINDS) {
    const ids = later.examples?.[kind];
    if (ids) tally.examples[kind] = [...ids, ...(tally.examples[kind] ?? [])].slice(0, EXAMPLES_KEPT);
  }
  return tally;
}

export function mark(
  { workspaceId, tallies }: Sheet,
  at: number,
  facet: Facet,
  subject: string,
  what: Mark = { total: 1 },
): void {
  for (const spanMs of [HOUR_MS, DAY_MS]) {
    const start = startOf(at, spanMs);
    const key = `${spanMs} ${start} ${facet} ${subject}`;
    addTo(tallies.getOrInsert(key, { workspaceId, spanMs, start, facet, subject, ...NONE, examples: {} }), what);
  }
}

/** The row for a moment's hour. A new one starts with the cards that are waiting then. */
export function hourOf({ workspaceId, hours }: Sheet, at: number, waiting: number): QueueHour {
  const start = startOf(at, HOUR_MS);
  return hours.getOrInsert(start, { workspaceId, start, peak: waiting, waiting, approved: 0, rejected: 0, asked: 0 });
}
