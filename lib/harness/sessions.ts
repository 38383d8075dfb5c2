import { and, eq } from 'drizzle-orm';
import { inserter, param, preparedOne, updater } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { echo } from '@/lib/kernel/parse';
import { about, ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { PinnedTicket, SessionKind } from '@/lib/kernel/records';
import { nextSeq } from '@/lib/log/append';
import { maySee } from './actions';

export type SessionRow = Row<'sessions'>;

const insertSession = inserter('sessions');
const selectSession = preparedOne((db, { sessions }) =>
  db
    .select()
    .from(sessions)
    .where(and(eq(sessions.id, param('id')), eq(sessions.workspaceId, param('workspaceId')))),
);

export const updateSession = updater('sessions', ['state', 'stopId']);

/** The caller logs the session's first event in the same transaction. */
export async function createSession(
  tx: Transaction,
  context: Context,
  kind: SessionKind,
  ticket?: PinnedTicket,
  name: string | null = null,
): Promise<SessionRow> {
  const session: SessionRow = {
    id: newId('ses'),
    workspaceId: tx.workspaceId,
    seq: await nextSeq(tx),
    kind,
    actorId: context.actor.id,
    actorName: context.actor.name,
    ticketKey: ticket?.key ?? null,
    ticketVersion: ticket?.version ?? null,
    name,
    state: 'active',
    stopId: null,
    createdAt: context.now(),
  };
  await insertSession(tx, session);
  return session;
}

export function refuseNoSession(id: string): Refusal {
  return refuse('not_found', 'harness.noSuchSession', { id: echo(id) });
}

export async function readSession(from: Connection, context: Context, id: string): Promise<Result<SessionRow>> {
  const session = await selectSession(from, { id, workspaceId: context.workspaceId });
  return session && maySee(context, session.actorId) ? ok(session) : refuseNoSession(id);
}

/** The present row of a session that is known to exist. */
export async function rereadSession(from: Connection, workspaceId: string, id: string): Promise<SessionRow> {
  const session = await selectSession(from, { id, workspaceId });
  if (!session) throw new Error(`Session ${id} has gone from the database.`);
  return session;
}

export function refuseUnlessActive({ id: sessionId, state }: SessionRow): Refusal | undefined {
  if (state === 'active') return undefined;
  return about(
    state === 'frozen'
      ? refuse('frozen', 'harness.sessionFrozen')
      : refuse('invalid_transition', 'harness.sessionClosed'),
    { sessionId },
  );
}
