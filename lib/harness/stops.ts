import { and, asc, eq, isNull } from 'drizzle-orm';
import { fixed, inserter, param, prepared, preparedOne, updater } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import type { Gate, Receipt, StopReason } from '@/lib/kernel/gates';
import { newId } from '@/lib/kernel/ids';
import type { Finding } from '@/lib/kernel/phrase';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import type { HeldRequest, PinnedTicket, StopResolution } from '@/lib/kernel/records';
import { record } from '@/lib/log/append';
import type { Grant } from '@/lib/policy/policy';
import { updateSession, type SessionRow } from './sessions';

export type StopRow = Row<'stops'>;

export interface StopCause {
  reason: StopReason;
  why: Finding;
}

/** In the order in which they name a stop when several fail. */
const REASON_OF_GATE: [Gate, StopReason][] = [
  ['source', 'source_missing'],
  ['evidence', 'source_missing'],
  ['conflict', 'result_conflict'],
  ['risk', 'high_risk'],
  ['idempotency', 'idempotency_unproven'],
];

const insertStop = inserter('stops');
const updateStop = updater('stops', ['resolution', 'actionId']);
const selectStop = preparedOne((db, { stops }) =>
  db
    .select()
    .from(stops)
    .where(eq(stops.id, param('id'))),
);
const selectOpenInSession = prepared((db, { stops }) =>
  db
    .select()
    .from(stops)
    .where(and(eq(stops.sessionId, param('sessionId')), isNull(stops.resolution)))
    .orderBy(asc(stops.seq)),
);
const selectOpenOnTicket = preparedOne((db, { stops }) =>
  db
    .select({ reason: stops.reason, sessionId: stops.sessionId })
    .from(stops)
    .where(
      and(
        eq(stops.workspaceId, param('workspaceId')),
        eq(stops.ticketKey, param('key')),
        eq(stops.ticketVersion, param('version')),
        isNull(stops.resolution),
      ),
    )
    .limit(fixed(1)),
);
const selectOpenDenial = preparedOne((db, { stops }) =>
  db
    .select()
    .from(stops)
    .where(and(eq(stops.actorId, param('actorId')), eq(stops.reason, 'permission_denied'), isNull(stops.resolution))),
);
const selectFrozenBy = prepared((db, { sessions }) =>
  db
    .select()
    .from(sessions)
    .where(eq(sessions.stopId, param('id'))),
);

export function causeOf(receipts: Receipt[]): StopCause | undefined {
  const failures = receipts.filter(({ verdict }) => verdict === 'fail');
  for (const [gate, reason] of failures.length > 0 ? REASON_OF_GATE : []) {
    const failure = failures.find((receipt) => receipt.gate === gate);
    if (failure) return { reason, why: failure.why };
  }
  return undefined;
}

export async function findStop(from: Connection, id: string | null): Promise<StopRow | undefined> {
  return id === null ? undefined : selectStop(from, { id });
}

export function openStopsIn(from: Connection, sessionId: string): Promise<StopRow[]> {
  return selectOpenInSession(from, { sessionId });
}

export function findStopOnTicket(
  from: Connection,
  workspaceId: string,
  { key, version }: Pick<PinnedTicket, 'key' | 'version'>,
): Promise<Pick<StopRow, 'reason' | 'sessionId'> | undefined> {
  return selectOpenOnTicket(from, { workspaceId, key, version });
}

/** A stop blocks new suggestions for its ticket's version, but for the run that replaces its session. */
export async function refuseStoppedTicket(
  from: Connection,
  workspaceId: string,
  { key, version }: Pick<PinnedTicket, 'key' | 'version'>,
  replacing?: string,
): Promise<Refusal | undefined> {
  const blocking = await findStopOnTicket(from, workspaceId, { key, version });
  if (!blocking || blocking.sessionId === replacing) return undefined;
  return refuse('frozen', 'harness.ticketStopped', { key, version, reason: blocking.reason });
}

export function timeOutOf({ tool, timeoutMs }: Grant): StopCause {
  return { reason: 'timeout', why: { id: 'tool.timedOut', values: { tool: tool.name, seconds: timeoutMs / 1000 } } };
}

export function findOpenDenial(from: Connection, actorId: string): Promise<StopRow | undefined> {
  return selectOpenDenial(from, { actorId });
}

/** A closed session stays closed; its stop still reaches the inbox. */
export async function freeze(tx: Transaction, session: SessionRow, stop: StopRow): Promise<void> {
  await updateSession(tx, {
    id: session.id,
    state: session.state === 'closed' ? 'closed' : 'frozen',
    stopId: session.stopId ?? stop.id,
  });
}

/** Ends the automatic chain: the session freezes, and a person gets it. */
export async function openStop(
  tx: Transaction,
  context: Context,
  session: SessionRow,
  stop: StopCause & { held?: HeldRequest; actionId?: string },
): Promise<StopRow> {
  const { reason, why, held, actionId } = stop;
  const id = newId('stp');
  const data = { id, reason, why, tool: held?.tool, idempotencyKey: held?.idempotencyKey, receipts: held?.receipts };
  const row: StopRow = {
    id,
    workspaceId: tx.workspaceId,
    seq: await record(tx, context, { type: 'stop.opened', data, sessionId: session.id, actionId }),
    sessionId: session.id,
    actorId: session.actorId,
    ticketKey: held?.ticket?.key ?? null,
    ticketVersion: held?.ticket?.version ?? null,
    reason,
    why,
    held: held ?? null,
    actionId: actionId ?? null,
    createdAt: context.now(),
    resolution: null,
  };
  await insertStop(tx, row);
  await freeze(tx, session, row);
  return row;
}

/** Takes a stop out of the inbox, and thaws each session that no other stop keeps frozen. */
export async function clearStop(
  tx: Transaction,
  context: Context,
  stop: StopRow,
  how: { resolution: StopResolution; reason?: string; actionId?: string },
): Promise<void> {
  const { resolution, reason, actionId = stop.actionId } = how;
  await updateStop(tx, { id: stop.id, resolution, actionId });
  await record(tx, context, {
    type: 'stop.cleared',
    data: { id: stop.id, resolution, reason },
    sessionId: stop.sessionId,
    actionId: actionId ?? undefined,
  });
  for (const { id, state } of await selectFrozenBy(tx, { id: stop.id })) {
    const [other] = await openStopsIn(tx, id);
    await updateSession(tx, { id, state: other || state === 'closed' ? state : 'active', stopId: other?.id ?? null });
  }
}

export async function clearStopsOfAction(
  tx: Transaction,
  context: Context,
  action: { id: string; sessionId: string },
  resolution: StopResolution,
): Promise<void> {
  for (const stop of await openStopsIn(tx, action.sessionId)) {
    if (stop.actionId === action.id) await clearStop(tx, context, stop, { resolution });
  }
}
