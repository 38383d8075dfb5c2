export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function isoTime(ms: number): string {
  return new Date(ms).toISOString();
}

export const TIMED_OUT = Symbol('timed out');

/** Timers overflow past this, and would then fire at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Waits for work up to a limit. The work itself goes on, so the caller must account for a late result. */
export async function within<T>(limitMs: number, work: Promise<T>): Promise<T | typeof TIMED_OUT> {
  let timer: NodeJS.Timeout | undefined;
  const limit = new Promise<typeof TIMED_OUT>((resolve) => {
    timer = setTimeout(resolve, Math.min(limitMs, LONGEST_TIMER_MS), TIMED_OUT);
  });
  try {
    return await Promise.race([work, limit]);
  } finally {
    clearTimeout(timer);
  }
}

/** As `within`, for work whose late result is thrown away. Work that never yields to the timer is caught afterwards. */
export async function finishWithin<T>(limitMs: number, work: () => Promise<T>): Promise<T | typeof TIMED_OUT> {
  const startedMs = performance.now();
  const result = await within(limitMs, work());
  return performance.now() - startedMs > limitMs ? TIMED_OUT : result;
}

/** Milliseconds since a reading of `performance.now()`, to a tenth. */
export function elapsedMs(startedMs: number): number {
  return Math.round((performance.now() - startedMs) * 10) / 10;
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
