import { and, eq, inArray } from 'drizzle-orm';
import { param, preparedOne } from '@/db/query';
import type { Transaction } from '@/db/store';
import { rereadAction } from '@/lib/harness/actions';
import type { SearchKind } from '@/lib/kernel/search';
import { fold } from '@/lib/kernel/text';
import { isCurrentVersion } from '@/lib/tickets/versions';
import { actionPassages, ticketPassages } from './passages';

/** What one thing can be found by, as it stands now. */
export interface Entry {
  kind: SearchKind;
  seq: number;
  texts: (string | null)[];
}

const selectTicket = preparedOne((db, t) =>
  db
    .select({ seq: t.tickets.seq, kind: t.tickets.kind, ticket: t.ticketVersions })
    .from(t.tickets)
    .innerJoin(t.ticketVersions, isCurrentVersion(t))
    .where(and(eq(t.tickets.workspaceId, param('workspaceId')), eq(t.tickets.foldedKey, param('foldedKey')))),
);
const selectSession = preparedOne((db, { sessions }) =>
  db
    .select()
    .from(sessions)
    .where(eq(sessions.id, param('id'))),
);
const selectKey = preparedOne((db, { idempotencyKeys: keys, sessions }) =>
  db
    .select({ key: keys.key, owner: sessions.actorName, ticketKey: sessions.ticketKey })
    .from(keys)
    .innerJoin(sessions, eq(sessions.id, keys.sessionId))
    .where(and(eq(keys.workspaceId, param('workspaceId')), eq(keys.seq, param('seq')))),
);

export async function ticketEntry(tx: Transaction, key: string): Promise<Entry | undefined> {
  const found = await selectTicket(tx, { workspaceId: tx.workspaceId, foldedKey: fold(key) });
  if (!found || found.kind === 'removed') return undefined;
  const passages = await ticketPassages(tx, found.ticket);
  return { kind: 'ticket', seq: found.seq, texts: [key, ...passages.map(({ text }) => text)] };
}

export async function actionEntry(tx: Transaction, id: string): Promise<Entry> {
  const action = await rereadAction(tx, { id, workspaceId: tx.workspaceId });
  const { seq, tool, ticketKey, actorName } = action;
  const passages = await actionPassages(tx, action);
  return { kind: 'action', seq, texts: [tool, ticketKey, actorName, ...passages.map(({ text }) => text)] };
}

export async function sessionEntry(tx: Transaction, id: string): Promise<Entry | undefined> {
  const session = await selectSession(tx, { id });
  return session && { kind: 'session', seq: session.seq, texts: [session.ticketKey, session.actorName, session.name] };
}

/** The idempotency key, if any, that led to the action or the stop of this event. */
export async function keyEntry(tx: Transaction, seq: number): Promise<Entry | undefined> {
  const found = await selectKey(tx, { workspaceId: tx.workspaceId, seq });
  return found && { kind: 'key', seq, texts: [found.key, found.owner, found.ticketKey] };
}

/** Takes every erased ticket and removed sample out of the index. */
export async function forgetRemovedTickets({ db, t, workspaceId }: Transaction): Promise<void> {
  const { searchEntries: entries, tickets } = t;
  const removed = db
    .select({ seq: tickets.seq })
    .from(tickets)
    .where(and(eq(tickets.workspaceId, workspaceId), eq(tickets.kind, 'removed')));
  await db
    .delete(entries)
    .where(and(eq(entries.workspaceId, workspaceId), eq(entries.kind, 'ticket'), inArray(entries.seq, removed)));
}

/** For erasure, which cannot wait for the index to catch up. What is left of the action comes back when it does. */
export async function forgetAction({ db, t, workspaceId }: Transaction, seq: number): Promise<void> {
  const { searchEntries: entries } = t;
  await db
    .delete(entries)
    .where(and(eq(entries.workspaceId, workspaceId), eq(entries.kind, 'action'), eq(entries.seq, seq)));
}
