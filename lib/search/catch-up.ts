import { eq, ne, sql } from 'drizzle-orm';
import { param, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Store, Transaction } from '@/db/store';
import { DEFAULT_WORKSPACE, type Core } from '@/lib/kernel/context';
import { repeat } from '@/lib/kernel/repeat';
import type { LogEvent } from '@/lib/log/events';
import { eventsOfTypes } from '@/lib/log/of-types';
import { readHead } from '@/lib/log/read';
import { actionEntry, forgetRemovedTickets, keyEntry, sessionEntry, ticketEntry, type Entry } from './entries';
import { termsOf } from './terms';

/** One step holds the workspace's lock, so it ends after this many events or this long. */
const STEP_EVENTS = 1_000;
const STEP_MS = 10;
const LOOK_EVERY_MS = 1_000;
/** In the background, so many new events since the last look mean that the server has better things to do. */
const BUSY_EVENTS = 100;

/** The events after which something is found by other words. */
const readFollowed = eventsOfTypes([
  'ticket.saved',
  'ticket.row_saved',
  'samples.removed',
  'session.opened',
  'stop.opened',
  'action.requested',
  'action.revised',
  'action.decided',
  'card.erased',
]);

const selectPosition = preparedOne((db, { searchPositions: positions }) =>
  db
    .select({ seq: positions.seq })
    .from(positions)
    .where(eq(positions.workspaceId, param('workspaceId'))),
);

/** How many of the log's events the index takes account of. */
export interface Coverage {
  indexed: number;
  events: number;
}

async function readCoverage(from: Connection, workspaceId: string): Promise<Coverage> {
  const indexed = (await selectPosition(from, { workspaceId }))?.seq ?? 0;
  return { indexed, events: (await readHead(from, workspaceId)).seq };
}

/** An entry is made from the tables as they stand, so what has been `seen` in this step needs no second one. */
async function entriesAfter(tx: Transaction, event: LogEvent, seen: Set<string>): Promise<(Entry | undefined)[]> {
  const { type, data, seq, sessionId, actionId } = event;
  if (type === 'ticket.saved' || type === 'ticket.row_saved') return [await ticketEntry(tx, data.key)];
  if (type === 'samples.removed') await forgetRemovedTickets(tx);
  const isNew = (id: string | undefined): id is string => id !== undefined && !seen.has(id) && Boolean(seen.add(id));
  return [
    isNew(sessionId) ? await sessionEntry(tx, sessionId) : undefined,
    isNew(actionId) ? await actionEntry(tx, actionId) : undefined,
    type === 'action.requested' || type === 'stop.opened' ? await keyEntry(tx, seq) : undefined,
  ];
}

/** It reads inside the write, so that it cannot put back words that were erased meanwhile, and two nodes need no lease. */
async function step(tx: Transaction): Promise<Coverage> {
  const { db, t, workspaceId } = tx;
  const { indexed: after, events } = await readCoverage(tx, workspaceId);
  if (after >= events) return { indexed: after, events };
  const deadline = performance.now() + STEP_MS;
  let until = Math.min(after + STEP_EVENTS, events);
  const rows = new Map<string, Row<'searchEntries'>>();
  const seen = new Set<string>();
  for (const event of await readFollowed(tx, { workspaceId, after, until })) {
    for (const { kind, seq, texts } of (await entriesAfter(tx, event, seen)).flatMap((entry) => entry ?? []))
      rows.set(`${kind} ${seq}`, { workspaceId, kind, seq, terms: termsOf(texts.flatMap((text) => text ?? [])) });
    if (performance.now() < deadline) continue;
    until = event.seq;
    break;
  }

  const { searchEntries: entries, searchPositions: positions } = t;
  // SQLite's index writes a segment for each statement, and another wherever the order breaks.
  const sorted = [...rows.values()].sort((a, b) => a.kind.localeCompare(b.kind) || a.seq - b.seq);
  if (sorted.length > 0)
    await db
      .insert(entries)
      .values(sorted)
      .onConflictDoUpdate({
        target: [entries.workspaceId, entries.kind, entries.seq],
        set: { terms: sql`excluded.terms` },
        setWhere: ne(entries.terms, sql`excluded.terms`),
      });
  await db
    .insert(positions)
    .values({ workspaceId, seq: until })
    .onConflictDoUpdate({ target: positions.workspaceId, set: { seq: until } });
  return { indexed: until, events };
}

/** Brings the index up to the log as it stands at the call, or as far as `goesOn` allows after a first step. */
export async function catchUp(
  store: Store,
  workspaceId: string,
  goesOn: (now: Coverage) => boolean,
): Promise<Coverage> {
  const { indexed, events } = await readCoverage(store.reader, workspaceId);
  let now = { indexed, events };
  while (now.indexed < Math.min(events, now.events)) {
    now = await store.write(workspaceId, step);
    if (!goesOn(now)) break;
  }
  return { indexed: now.indexed, events: Math.min(events, now.events) };
}

/**
 * Follows the default workspace's log until the signal fires. Under load it takes one step a second, and leaves the rest
 * for a quiet moment. A lab workspace is small enough for its first search to index it.
 */
export function keepIndexing(core: Core, signal: AbortSignal): Promise<void> {
  const { store } = core;
  let lastHead: number | undefined;
  return repeat(core, signal, {
    everyMs: LOOK_EVERY_MS,
    failure: 'could not index for search',
    async run() {
      await catchUp(
        store,
        DEFAULT_WORKSPACE,
        ({ events }) => !signal.aborted && events - (lastHead ?? events) < BUSY_EVENTS,
      );
      lastHead = (await readHead(store.reader, DEFAULT_WORKSPACE)).seq;
    },
  });
}
