import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { patiently } from '../patience';
import type { Writer } from '../write-queue';

/** A commit blocks the process for about as long as ten jobs take, so under load fewer and larger ones are quicker. */
const GATHER_MS_PER_JOB = 0.25;
const GATHER_LIMIT_MS = 2;
const AMPLE_JOBS = 24;

export function isBusy(error: unknown): boolean {
  return String((error as { code?: string }).code).startsWith('SQLITE_BUSY');
}

/** Tries until the database is free. SQLite's own busy handler would sleep on the event loop and stall every reader. */
export function whenFree(attempt: () => unknown): Promise<unknown> {
  return patiently(attempt, { passes: isBusy, pauseMs: 1 });
}

export function sqliteWriter(connection: Database): Writer {
  const statement = (sql: string): (() => unknown) => {
    const compiled = connection.prepare(sql);
    return () => compiled.run();
  };
  const begin = statement('BEGIN IMMEDIATE');
  const rollback = statement('ROLLBACK');
  const savepoint = statement('SAVEPOINT job');
  const release = statement('RELEASE job');
  let lastBatchJobs = 0;

  /** Requests that have already arrived get to join the batch. After a large one more are on their way, and get a moment. */
  async function gather(waiting: () => number): Promise<void> {
    const deadline = performance.now() + Math.min(Math.max(0, lastBatchJobs - 2) * GATHER_MS_PER_JOB, GATHER_LIMIT_MS);
    do await nextTurn();
    while (waiting() < AMPLE_JOBS && performance.now() < deadline);
    lastBatchJobs = waiting();
  }

  return {
    yields: false,
    async begin(waiting) {
      await gather(waiting);
      await whenFree(begin);
    },
    save(first) {
      if (!first) release();
      savepoint();
    },
    undo: statement('ROLLBACK TO job'),
    commit: statement('COMMIT'),
    abandon: () => connection.inTransaction && rollback(),
  };
}
