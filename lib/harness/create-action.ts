import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import type { Receipt } from '@/lib/kernel/gates';
import type { Finding } from '@/lib/kernel/phrase';
import type { Card } from '@/lib/kernel/records';
import type { Json } from '@/lib/kernel/tool';
import { record } from '@/lib/log/append';
import { insertAction, type ActionRow } from './actions';
import { sealCard, storeCard, summarise } from './cards';
import { charge } from './charges';
import { expose, exposes } from './exposure';
import { takeHolds } from './holds';
import type { Planned } from './screen';
import type { SessionRow } from './sessions';

/** What an `auto` reading tool returned. */
export interface Read {
  state: 'done' | 'failed';
  result: Json;
  why?: Finding;
  durationMs: number;
}

export type Beginning = { state: 'pending' } | { state: 'applying'; lease: { owner: string; until: number } } | Read;

export interface NewAction {
  actionId: string;
  session: SessionRow;
  planned: Planned;
  receipts: Receipt[];
  beginning: Beginning;
  idempotencyKey?: string;
  note?: string;
}

/** Stores an action with its first card. It belongs to whoever owns the session, also when a person releases it. */
export async function createAction(
  tx: Transaction,
  context: Context,
  created: NewAction,
): Promise<{ action: ActionRow; card: Card }> {
  const { actionId, session, planned, receipts, beginning, idempotencyKey, note } = created;
  const sealed = sealCard(context, planned, { actionId, revision: 1, note }, receipts);
  const { card, fingerprint } = sealed;
  const { state } = beginning;
  const read = 'result' in beginning ? beginning : undefined;
  const ofRead = read && { resultDigest: digestOf(read.result), durationMs: read.durationMs };
  const data = { ...summarise(sealed, receipts), state, idempotencyKey, ...ofRead };
  const now = context.now();
  const action: ActionRow = {
    id: actionId,
    workspaceId: tx.workspaceId,
    seq: await record(tx, context, { type: 'action.requested', data, sessionId: session.id, actionId }),
    sessionId: session.id,
    actorId: session.actorId,
    actorName: session.actorName,
    tool: card.tool,
    ticketKey: card.ticket?.key ?? null,
    target: card.scope[0] ?? null,
    idempotencyKey: idempotencyKey ?? null,
    requestDigest: planned.proposal.requestDigest,
    state,
    cause: read?.why ?? null,
    revision: 1,
    fingerprint,
    dueAt: state === 'applying' ? beginning.lease.until : state === 'pending' ? card.expiresAt : null,
    owner: state === 'applying' ? beginning.lease.owner : null,
    result: read?.result ?? null,
    createdAt: now,
    updatedAt: now,
  };
  await insertAction(tx, action);
  await storeCard(tx, context, sealed);
  if (state === 'applying') await takeHolds(tx, actionId, card.scope);
  await charge(tx, context, action, planned.charges);
  if (state !== 'pending' && exposes(planned.policy, planned.grant))
    await expose(tx, context, action, action.tool, { sessionId: session.id });
  return { action, card };
}
