import { and, asc, eq, gt, inArray } from 'drizzle-orm';
import type { Connection } from '@/db/store';
import { rereadAction } from '@/lib/harness/actions';
import { findStop } from '@/lib/harness/stops';
import { connectorOf } from '@/lib/kernel/connector';
import { textsIn } from '@/lib/kernel/json';
import type { Card, HeldRequest } from '@/lib/kernel/records';
import { fold } from '@/lib/kernel/text';
import type { LogEvent } from '@/lib/log/events';
import { parseEvent } from '@/lib/log/read';

const PAGE_EVENTS = 200;
/** A shorter stretch of text could be anyone's words. A Chinese character counts as three, as it does in UTF-8. */
const TELLING_BYTES = 20;

/** Where a ticket's text has been copied to, as far as the log has been searched. */
export interface Traces {
  workspaceId: string;
  key: string;
  searchedTo: number;
  /** The ticket's own actions, their rollbacks, reads of it, and calls whose input or result repeats its text. */
  actionIds: Set<string>;
  /** Stops that hold a direct call which repeats its text. Its own stops go by its key. */
  stopIds: Set<string>;
  /** The sandbox paths that those actions were for. */
  paths: Set<string>;
  quotes(text: string): boolean;
}

/** Tells whether a text repeats a whole title or description, or one of their sentences or clauses. */
async function recogniser(
  { db, t: { ticketVersions: versions } }: Connection,
  workspaceId: string,
  key: string,
): Promise<Traces['quotes']> {
  const rows = await db
    .select()
    .from(versions)
    .where(and(eq(versions.workspaceId, workspaceId), eq(versions.key, key)));
  const texts = rows.flatMap(({ title, description }) => [title ?? '', description]);
  const pieces = texts
    .flatMap((text) => [text, ...text.split(/[\n。！？；，"\\]|[.!?;,](?:\s|$)/)])
    .map((piece) => piece.trim());
  const telling = [...new Set(pieces)].filter((piece) => Buffer.byteLength(piece) >= TELLING_BYTES);
  return (text) => telling.some((piece) => text.includes(piece));
}

export async function startTraces(from: Connection, workspaceId: string, key: string): Promise<Traces> {
  return {
    workspaceId,
    key,
    searchedTo: 0,
    actionIds: new Set(),
    stopIds: new Set(),
    paths: new Set(),
    quotes: await recogniser(from, workspaceId, key),
  };
}

/** Whether a call that is not a suggestion reads the ticket, repeats its text, or undoes something that did. */
function concerns({ key, actionIds, quotes }: Traces, call: Pick<HeldRequest, 'input' | 'undoes'>): boolean {
  const named = (call.input as { key?: unknown } | undefined)?.key;
  return (
    (call.undoes !== undefined && actionIds.has(call.undoes)) ||
    (typeof named === 'string' && fold(named) === fold(key)) ||
    [...textsIn(call)].some(quotes)
  );
}

async function examine(from: Connection, traces: Traces, { type, data, actionId }: LogEvent): Promise<void> {
  if (type === 'stop.opened') {
    const held = (await findStop(from, data.id))?.held;
    if (held && !held.ticket && concerns(traces, held)) traces.stopIds.add(data.id);
  }
  // A helpdesk's connector returns the ticket's text to calls that do not hold a word of it.
  if (actionId && 'resultDigest' in data && !('target' in data)) {
    const { result } = await rereadAction(from, { id: actionId, workspaceId: traces.workspaceId });
    if ([...textsIn(result)].some(traces.quotes)) traces.actionIds.add(actionId);
  }
  if ((type !== 'action.requested' && type !== 'action.revised') || !actionId) return;
  const { cards } = from.t;
  const stored = data.ticket
    ? []
    : await from.db
        .select({ body: cards.body })
        .from(cards)
        .where(and(eq(cards.actionId, actionId), eq(cards.revision, data.revision)));
  if (data.ticket?.key !== traces.key && !stored.some(({ body }) => concerns(traces, JSON.parse(body) as Card))) return;
  traces.actionIds.add(actionId);
  for (const path of connectorOf(data.tool) ? [] : data.scope) traces.paths.add(path);
}

/** Searches a further stretch of the log. Answers whether there may be more. */
export async function catchUp(from: Connection, traces: Traces): Promise<boolean> {
  const { events } = from.t;
  const page = await from.db
    .select()
    .from(events)
    .where(
      and(
        eq(events.workspaceId, traces.workspaceId),
        gt(events.seq, traces.searchedTo),
        inArray(events.type, ['action.requested', 'action.revised', 'action.done', 'action.failed', 'stop.opened']),
      ),
    )
    .orderBy(asc(events.seq))
    .limit(PAGE_EVENTS);
  for (const stored of page) await examine(from, traces, parseEvent(stored));
  traces.searchedTo = page.at(-1)?.seq ?? traces.searchedTo;
  return page.length === PAGE_EVENTS;
}
