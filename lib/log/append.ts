import { inserter } from '@/db/query';
import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { canonicalJson, sha256 } from '@/lib/kernel/digest';
import type { Refusal } from '@/lib/kernel/problem';
import { isoTime } from '@/lib/kernel/time';
import type { EventDraft } from './events';
import { readHead, type Head } from './read';

const insertEvent = inserter('events');

/** A transaction holds its workspace's lock, so the head can move only through that transaction. */
const heads = new WeakMap<Transaction, Head>();

async function headIn(tx: Transaction): Promise<Head> {
  let head = heads.get(tx);
  if (!head) heads.set(tx, (head = await readHead(tx, tx.workspaceId)));
  return head;
}

/** The number that the next event will get. */
export async function nextSeq(tx: Transaction): Promise<number> {
  return (await headIn(tx)).seq + 1;
}

/** Adds an event to the chain, in the transaction of the change that it records. Returns its number. */
export async function record(tx: Transaction, context: Context, draft: EventDraft): Promise<number> {
  const { workspaceId } = tx;
  const { actor, traceId } = context;
  const { type, data, sessionId, actionId } = draft;
  const head = await headIn(tx);
  const seq = head.seq + 1;
  const body = canonicalJson({
    actionId,
    actor: actor.name,
    actorId: actor.id,
    at: isoTime(context.now()),
    data,
    prev: head.hash,
    seq,
    sessionId,
    traceId,
    type,
    workspace: workspaceId,
  });
  const hash = sha256(body);
  await insertEvent(tx, {
    workspaceId,
    seq,
    type,
    sessionId: sessionId ?? null,
    actionId: actionId ?? null,
    traceId,
    hash,
    body,
  });
  heads.set(tx, { seq, hash });
  return seq;
}

export async function recordRefusal(
  tx: Transaction,
  context: Context,
  verb: string,
  refusal: Refusal,
): Promise<Refusal> {
  const { code, id, values, sessionId, actionId } = refusal.problem;
  // `seen` repeats a piece of the caller's input, which may be ticket text.
  const kept = values && 'seen' in values ? { ...values, seen: '…' } : values;
  const data = { verb, code, problem: id, values: kept, receipts: refusal.receipts };
  await record(tx, context, { type: 'request.refused', data, sessionId, actionId });
  return { ...refusal, logged: true };
}
