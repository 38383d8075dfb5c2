import { bundle } from './bundle';
import { awaitChild, startNode, stopNode, type Launch } from './processes';

export interface WorkerProcess {
  /** Sends an order, and waits for its answer. `limitMs` is how long the work itself may take. */
  ask<Answer>(order: object, limitMs: number): Promise<Answer>;
  close(): Promise<void>;
}

/** Time to start, or to finish the work under way, before a worker counts as hung. */
const SLACK_MS = 60_000;

/** Bundles `bench/ENTRY.ts`, runs it in a process of its own, and waits for its first message. */
export async function startWorker(entry: string, args: string[], profile?: Launch['profile']): Promise<WorkerProcess> {
  const child = startNode([await bundle(entry), ...args], {
    stdio: ['ignore', process.stderr, process.stderr, 'ipc'],
    profile,
  });
  const reply = <T>(limitMs: number): Promise<T> =>
    awaitChild(child, entry, limitMs + SLACK_MS, new Promise<T>((resolve) => child.once('message', resolve)));
  await reply(0);
  return {
    ask(order, limitMs) {
      // A worker that has died cannot be sent to, and `reply` says so more clearly.
      child.send(order, () => undefined);
      return reply(limitMs);
    },
    close: () => stopNode(child, () => child.connected && child.disconnect()),
  };
}
