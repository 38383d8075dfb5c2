import { and, asc, desc, eq, gte, lt } from 'drizzle-orm';
import type { Connection } from '@/db/store';
import { PERIODS, type Period } from '@/lib/kernel/insights';
import { HOUR_MS } from '@/lib/kernel/time';
import { startOf, type QueueHour } from './sheet';

export type Step = Omit<QueueHour, 'workspaceId' | 'waiting'>;

/** When each step of a period starts, oldest first: its hours, or its days as the viewer's calendar has them. */
export function stepsOf(period: Period, now: number, timeZone: string): [number, ...number[]] {
  const byHour = PERIODS[period] === 1;
  const calendar = new Intl.DateTimeFormat('en', { timeZone, day: 'numeric' });
  const starts: number[] = [];
  for (let hour = startOf(now, HOUR_MS); starts.length < (byHour ? 24 : PERIODS[period]); hour -= HOUR_MS) {
    if (byHour || calendar.format(hour) !== calendar.format(hour - HOUR_MS)) {
      starts.unshift(hour);
      // No day is shorter than this, even when the clocks change.
      if (!byHour) hour -= 21 * HOUR_MS;
    }
  }
  return starts as [number, ...number[]];
}

export async function readTimeline(
  { db, t: { queueHours } }: Connection,
  workspaceId: string,
  starts: [number, ...number[]],
): Promise<Step[]> {
  const own = eq(queueHours.workspaceId, workspaceId);
  const [before] = await db
    .select()
    .from(queueHours)
    .where(and(own, lt(queueHours.start, starts[0])))
    .orderBy(desc(queueHours.start))
    .limit(1);
  const hours = await db
    .select()
    .from(queueHours)
    .where(and(own, gte(queueHours.start, starts[0])))
    .orderBy(asc(queueHours.start));
  let waiting = before?.waiting ?? 0;
  let next = 0;
  return starts.map((start, index) => {
    const step = { start, peak: waiting, approved: 0, rejected: 0, asked: 0 };
    for (let hour = hours[next]; hour && hour.start < (starts[index + 1] ?? Infinity); hour = hours[++next]) {
      for (const column of ['approved', 'rejected', 'asked'] as const) step[column] += hour[column];
      step.peak = Math.max(step.peak, hour.peak);
      ({ waiting } = hour);
    }
    return step;
  });
}
