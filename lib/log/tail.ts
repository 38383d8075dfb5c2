import { EventEmitter } from 'node:events';
import { and, asc, eq, gt } from 'drizzle-orm';
import { param, prepared } from '@/db/query';
import type { Store } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { pause } from '@/lib/kernel/repeat';
import { readHead } from './read';

const RETRY_MS = 250;

/** The topic that every event belongs to. Any other topic is an action's id. */
export const EVERYTHING = '*';

interface Tail {
  topics: EventEmitter;
  followers: number;
  started: Promise<unknown>;
  stop(): void;
}

const selectNew = prepared((db, { events }) =>
  db
    .select({ seq: events.seq, actionId: events.actionId })
    .from(events)
    .where(and(eq(events.workspaceId, param('workspaceId')), gt(events.seq, param('after'))))
    .orderBy(asc(events.seq)),
);

const tails = new WeakMap<Store, Map<string, Tail>>();

function startTail({ store, workspaceId, logger }: Context): Tail {
  const topics = new EventEmitter().setMaxListeners(0);
  const started = readHead(store.reader, workspaceId).then((head) => head.seq);
  let position = started.catch(() => 0);
  let queued = false;
  let retry: NodeJS.Timeout | undefined;

  async function advance(after: number): Promise<number> {
    queued = false;
    try {
      const events = await selectNew(store.reader, { workspaceId, after });
      for (const { actionId } of events) if (actionId) topics.emit(actionId);
      if (events.length > 0) topics.emit(EVERYTHING);
      return events.at(-1)?.seq ?? after;
    } catch (err) {
      logger.error({ err }, 'could not read the tail of the log');
      retry = setTimeout(look, RETRY_MS).unref();
      return after;
    }
  }

  // One read that has yet to begin covers every commit before it.
  function look(): void {
    if (queued) return;
    queued = true;
    position = position.then(advance);
  }

  const stopListening = store.onCommit((written) => written.has(workspaceId) && look());
  return {
    topics,
    followers: 0,
    started,
    stop() {
      clearTimeout(retry);
      stopListening();
    },
  };
}

/**
 * Calls `listener` whenever the log gains an event on the topic, from the moment that this resolves.
 * All followers of a workspace share one reader, which runs only while there are any. Returns the way to stop.
 */
export async function followLog(context: Context, topic: string, listener: () => void): Promise<() => void> {
  const { store, workspaceId } = context;
  const ofStore = tails.getOrInsertComputed(store, () => new Map());
  const tail = ofStore.getOrInsertComputed(workspaceId, () => startTail(context));

  tail.followers++;
  tail.topics.on(topic, listener);
  const unfollow = (): void => {
    tail.topics.off(topic, listener);
    if (--tail.followers > 0) return;
    tail.stop();
    ofStore.delete(workspaceId);
  };
  try {
    await tail.started;
  } catch (error) {
    unfollow();
    throw error;
  }
  return unfollow;
}

/**
 * Reads again after each event on the topic, until the value is settled, the time is up or the caller has gone.
 * With `restMs` it pauses that long between two readings.
 */
export async function waitFor<T>(
  context: Context,
  wait: { topic: string; limitMs: number; restMs?: number; read(): Promise<T>; settled(value: T): boolean },
): Promise<T> {
  let changed: boolean;
  let over = context.signal?.aborted ?? false;
  let wake = (): void => undefined;
  const end = (): void => {
    over = true;
    wake();
  };
  const unfollow = await followLog(context, wait.topic, () => {
    changed = true;
    wake();
  });
  const timer = setTimeout(end, wait.limitMs);
  context.signal?.addEventListener('abort', end);
  try {
    for (;;) {
      changed = false;
      const value = await wait.read();
      if (over || wait.settled(value)) return value;
      if (wait.restMs) await pause(wait.restMs, context.signal);
      if (!changed && !over) await new Promise<void>((resolve) => (wake = resolve));
    }
  } finally {
    clearTimeout(timer);
    context.signal?.removeEventListener('abort', end);
    unfollow();
  }
}
