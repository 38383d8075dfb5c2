import { setTimeout as sleep } from 'node:timers/promises';
import type { Core } from './context';

/** Ends early when the signal fires. */
export function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => undefined);
}

interface Chore {
  /** The rest between the end of one go and the start of the next. */
  everyMs: number;
  /** What the server's log says when a go throws. The next one is tried all the same. */
  failure: string;
  run(): Promise<unknown>;
}

/** Does a chore now and again until the signal fires, and resolves when its last go has ended. */
export async function repeat({ logger }: Core, signal: AbortSignal, { everyMs, failure, run }: Chore): Promise<void> {
  while (!signal.aborted) {
    await run().catch((err: unknown) => logger.error({ err }, failure));
    await pause(everyMs, signal);
  }
}
