import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@/lib/kernel/time';

const times = (unitMs: number, counts: number[]): number[] => counts.map((count) => count * unitMs);

/** A time to decision is kept as the first of these that it does not pass. */
const WAIT_ENDS_MS = [
  ...times(SECOND_MS, [1, 2, 3, 5, 7, 10, 15, 20, 30, 45]),
  ...times(MINUTE_MS, [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 45]),
  ...times(HOUR_MS, [1, 2, 3, 4, 6, 8, 12, 18]),
  ...times(DAY_MS, [1, 2, 3, 4, 5, 7, 14, 30, 90, 365]),
];

/** The bars of the charts. Each of the first list is among the ends above, so no range is split. */
export const WAIT_BARS_MS = [10 * SECOND_MS, MINUTE_MS, 10 * MINUTE_MS, HOUR_MS, 4 * HOUR_MS, DAY_MS];
export const AGE_BARS_MS = [10 * MINUTE_MS, HOUR_MS, 4 * HOUR_MS, DAY_MS, 3 * DAY_MS];

/** So many were longer than the bar before, and at most `upToMs`. The last bar has no upper end. */
export interface Bar {
  upToMs?: number;
  count: number;
}

export function waitEndOf(ms: number): number {
  return WAIT_ENDS_MS.find((end) => ms <= end) ?? Math.ceil(ms / DAY_MS) * DAY_MS;
}

/** From how many there are up to each end, and in all. */
export function barsOf(ends: number[], upTo: number[], total: number): Bar[] {
  return [...upTo, total].map((count, index) => ({ upToMs: ends[index], count: count - (upTo[index - 1] ?? 0) }));
}
