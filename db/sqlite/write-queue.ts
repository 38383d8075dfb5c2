import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { whenFree } from './busy';

interface Job {
  run(): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export interface WriteQueue {
  add<T>(run: () => Promise<T>): Promise<T>;
  drained(): Promise<void>;
}

/** A batch commits after this long, so that a flood of jobs cannot keep the first from its answer. */
const BATCH_LIMIT_MS = 20;

/** A commit blocks the process for about as long as ten jobs take, so under load fewer and larger ones are quicker. */
const GATHER_MS_PER_JOB = 0.25;
const GATHER_LIMIT_MS = 2;
const AMPLE_JOBS = 24;

/**
 * The one writer. Jobs that are waiting together share a transaction and so one fsync; each has a savepoint, so that
 * its failure undoes only itself. Nobody is answered before the commit.
 */
export function createWriteQueue(connection: Database, onCommit: () => void): WriteQueue {
  const statement = (sql: string): (() => unknown) => {
    const compiled = connection.prepare(sql);
    return () => compiled.run();
  };
  const begin = statement('BEGIN IMMEDIATE');
  const commit = statement('COMMIT');
  const rollback = statement('ROLLBACK');
  const savepoint = statement('SAVEPOINT job');
  const release = statement('RELEASE job');
  const undoJob = statement('ROLLBACK TO job');

  const waiting: Job[] = [];
  let draining: Promise<void> | undefined;
  let inJob = false;
  let lastBatchJobs = 0;

  /** Returns the function that answers the job's caller. */
  async function runJob(job: Job): Promise<() => void> {
    savepoint();
    inJob = true;
    try {
      const value = await job.run();
      release();
      return () => job.resolve(value);
    } catch (error) {
      // A full disk or an I/O error can end the whole transaction, and every job of the batch with it.
      if (!connection.inTransaction) throw error;
      undoJob();
      release();
      return () => job.reject(error);
    } finally {
      inJob = false;
    }
  }

  function abandon(): void {
    try {
      if (connection.inTransaction) rollback();
    } catch {
      // Every job has been told already. The next batch will fail to begin, and try this again.
    }
  }

  async function runBatch(): Promise<void> {
    const batch: Job[] = [];
    const answers: (() => void)[] = [];
    try {
      await whenFree(begin);
      const deadline = performance.now() + BATCH_LIMIT_MS;
      for (let job = waiting.shift(); job; job = performance.now() < deadline ? waiting.shift() : undefined) {
        batch.push(job);
        answers.push(await runJob(job));
      }
      commit();
    } catch (error) {
      for (const job of batch.length > 0 ? batch : waiting.splice(0)) job.reject(error);
      return abandon();
    }
    for (const answer of answers) answer();
    onCommit();
  }

  /** Requests that have already arrived get to join the batch. After a large one more are on their way, and get a moment. */
  async function gather(): Promise<void> {
    const deadline = performance.now() + Math.min(Math.max(0, lastBatchJobs - 2) * GATHER_MS_PER_JOB, GATHER_LIMIT_MS);
    do await nextTurn();
    while (waiting.length < AMPLE_JOBS && performance.now() < deadline);
    lastBatchJobs = waiting.length;
  }

  async function drain(): Promise<void> {
    try {
      do {
        await gather();
        await runBatch();
      } while (waiting.length > 0);
    } finally {
      draining = undefined;
    }
  }

  return {
    add<T>(run: () => Promise<T>): Promise<T> {
      // A job awaits only queries, which settle within its own turn of the event loop, so nobody else can be calling now.
      if (inJob) return Promise.reject(new Error('write() was called inside write(), where it would wait for itself.'));
      return new Promise<T>((resolve, reject) => {
        waiting.push({ run, resolve, reject });
        draining ??= drain();
      });
    },
    drained: () => draining ?? Promise.resolve(),
  };
}
