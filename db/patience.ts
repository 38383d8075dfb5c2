import { setTimeout as sleep } from 'node:timers/promises';

/** How long to wait for another process to let go of the database, or for the database to come back. */
export const BUSY_LIMIT_MS = 30_000;

/** Tries again for as long as the fault is one that passes by itself, up to the limit. */
export async function patiently<T>(
  attempt: () => T | Promise<T>,
  { passes, pauseMs }: { passes(error: unknown): boolean; pauseMs: number },
): Promise<T> {
  const deadline = performance.now() + BUSY_LIMIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!passes(error) || performance.now() > deadline) throw error;
      await sleep(pauseMs);
    }
  }
}
