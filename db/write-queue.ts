import { AsyncLocalStorage } from 'node:async_hooks';

/** The engine's side of the queue: one connection that may write. */
export interface Writer {
  /** Whether other requests get a turn while a query runs. */
  yields: boolean;
  /** Starts a transaction that holds the database's write lock. `waiting` counts the jobs that could join it. */
  begin(waiting: () => number): Promise<void>;
  /** Starts a job's savepoint, and ends that of the job before, if there was one. */
  save(first: boolean): unknown;
  undo(): unknown;
  /** Returns once the transaction is on disk. */
  commit(workspaceIds: ReadonlySet<string>): unknown;
  /** Ends a transaction that has failed, if anything is left of it. */
  abandon(): unknown;
}

export interface WriteQueue {
  add<T>(workspaceId: string | undefined, run: () => Promise<T>): Promise<T>;
  length(): number;
  drained(): Promise<void>;
}

interface Job {
  workspaceId: string | undefined;
  run(): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** A batch commits after this long, so that a flood of jobs cannot keep the first from its answer. */
const BATCH_LIMIT_MS = 20;
/** PostgreSQL slows every reader down once a transaction has more than 64 savepoints. */
const BATCH_LIMIT_JOBS = 60;

/**
 * The one writer. Jobs that are waiting together share a transaction and so one fsync; each has a savepoint, so that
 * its failure undoes only itself. Nobody is answered before the commit.
 */
export function createWriteQueue(writer: Writer, onCommit: (workspaceIds: ReadonlySet<string>) => void): WriteQueue {
  const waiting: Job[] = [];
  // Where queries do not yield, nobody but a running job can be calling. That spares every promise this tracking.
  const caller = writer.yields ? new AsyncLocalStorage<Job>() : undefined;
  let draining: Promise<void> | undefined;
  let running: Job | undefined;

  /** Returns the function that answers the job's caller. */
  async function runJob(job: Job, first: boolean): Promise<() => void> {
    await writer.save(first);
    running = job;
    try {
      const value = await (caller ? caller.run(job, job.run) : job.run());
      return () => job.resolve(value);
    } catch (error) {
      try {
        await writer.undo();
      } catch {
        // A full disk or a lost connection can end the whole transaction, and every job of the batch with it.
        throw error;
      }
      return () => job.reject(error);
    } finally {
      running = undefined;
    }
  }

  async function runBatch(): Promise<void> {
    const batch: Job[] = [];
    const answers: (() => void)[] = [];
    const written = new Set<string>();
    try {
      await writer.begin(() => waiting.length);
      const deadline = performance.now() + BATCH_LIMIT_MS;
      const hasRoom = (): boolean => batch.length < BATCH_LIMIT_JOBS && performance.now() < deadline;
      for (let job = waiting.shift(); job; job = hasRoom() ? waiting.shift() : undefined) {
        batch.push(job);
        if (job.workspaceId !== undefined) written.add(job.workspaceId);
        answers.push(await runJob(job, batch.length === 1));
      }
      await writer.commit(written);
    } catch (error) {
      const failed = batch.length > 0 ? batch : waiting.splice(0);
      try {
        await writer.abandon();
      } catch {
        // The next batch will fail to begin, and try this again.
      }
      for (const job of failed) job.reject(error);
      return;
    }
    for (const answer of answers) answer();
    onCommit(written);
  }

  async function drain(): Promise<void> {
    try {
      do await runBatch();
      while (waiting.length > 0);
    } finally {
      draining = undefined;
    }
  }

  return {
    add<T>(workspaceId: string | undefined, run: () => Promise<T>): Promise<T> {
      if (running && (!caller || caller.getStore() === running))
        return Promise.reject(new Error('write() was called inside write(), where it would wait for itself.'));
      return new Promise<T>((resolve, reject) => {
        waiting.push({ workspaceId, run, resolve, reject });
        draining ??= drain();
      });
    },
    length: () => waiting.length,
    drained: () => draining ?? Promise.resolve(),
  };
}
