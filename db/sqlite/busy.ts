import { setTimeout as sleep } from 'node:timers/promises';

/** How long to wait for another process, such as an import from the command line, to let go of the database. */
export const BUSY_LIMIT_MS = 30_000;

/** Tries until the database is free. SQLite's own busy handler would sleep on the event loop and stall every reader. */
export async function whenFree(attempt: () => unknown): Promise<void> {
  const deadline = performance.now() + BUSY_LIMIT_MS;
  for (;;) {
    try {
      return void attempt();
    } catch (error) {
      const busy = String((error as { code?: string }).code).startsWith('SQLITE_BUSY');
      if (!busy || performance.now() > deadline) throw error;
      await sleep(1);
    }
  }
}
