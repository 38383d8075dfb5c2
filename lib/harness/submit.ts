import type { Connection, Transaction } from '@/db/store';
import type { Workspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { passed, type Receipt } from '@/lib/kernel/gates';
import { newId } from '@/lib/kernel/ids';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { SessionKind } from '@/lib/kernel/records';
import { elapsedMs, finishWithin, TIMED_OUT } from '@/lib/kernel/time';
import { record } from '@/lib/log/append';
import { applyIntent, intend, newLease, type Intent } from './apply';
import { endOfRead } from './attempt';
import { checkTotals } from './charges';
import { createAction, type Beginning, type Read } from './create-action';
import { deny } from './deny';
import { expose, TICKET_TOOL } from './exposure';
import { planThenCommit, proposeAndScreen } from './fresh';
import { haltOn, refuseHalted } from './halt';
import { checkHistory, type History } from './history';
import { refuseHeld } from './holds';
import { callDigestOf, findKey, insertKey, loadSubmission, replay, type KeyRow, type Submitted } from './keys';
import { presentAction, stoppedSubmission, submissionOf } from './present';
import type { Proposer } from './proposal';
import { isPlanned, type Planned, type Screened } from './screen';
import { close } from './session-verbs';
import {
  createSession,
  readSession,
  refuseNoSession,
  refuseUnlessActive,
  rereadSession,
  type SessionRow,
} from './sessions';
import { causeOf, openStop, refuseStoppedTicket, timeOutOf } from './stops';

/** One request to use a tool, by whatever way it came. */
export interface Call {
  verb: string;
  kind: SessionKind;
  /** All that the caller sent. The same key must always come with the same. */
  request: object;
  idempotencyKey: string | undefined;
  /** Only a tool that cannot write may be called without a key. */
  keyOptional?: boolean;
  sessionId?: string;
  /** A stopped session that a person is running again. It closes only if this call is accepted. */
  replaces?: { sessionId: string; reason: string };
  propose: Proposer;
}

interface Prepared extends Screened {
  read?: Read;
}

type Committed = Submitted & { intent?: Intent };

async function knownKey(
  from: Connection,
  context: Context,
  { idempotencyKey: key }: Call,
): Promise<KeyRow | undefined> {
  return key ? findKey(from, { workspaceId: context.workspaceId, actorId: context.actor.id, key }) : undefined;
}

/** Whether the caller may submit at all just now. Answers the session that it named, if it named one. */
async function admit(
  from: Connection,
  context: Context,
  workspace: Workspace,
  call: Call,
): Promise<Result<SessionRow | undefined>> {
  const halt = call.kind === 'rollback' ? undefined : haltOn(workspace, context.actor.id);
  if (halt) return refuseHalted(halt);
  if (call.sessionId === undefined) return ok(undefined);
  const session = await readSession(from, context, call.sessionId);
  if (!session.ok || session.value.actorId !== context.actor.id) return refuseNoSession(call.sessionId);
  return refuseUnlessActive(session.value) ?? session;
}

function isAutomaticRead(screened: Screened): screened is Planned {
  return isPlanned(screened) && screened.automatic && screened.grant.tool.effect === 'read';
}

/** A read on the `auto` tier runs before anything is stored. Only one under a running total needs an intent first. */
async function readIfAutomatic(context: Context, screened: Screened): Promise<Result<Prepared>> {
  const { tool, timeoutMs } = screened.grant;
  if (!isAutomaticRead(screened) || screened.charges.length > 0 || tool.effect !== 'read') return ok(screened);
  const startedMs = performance.now();
  const read = await finishWithin(timeoutMs, () => tool.read(context, screened.input));
  if (read !== TIMED_OUT && read.ok)
    return ok({ ...screened, read: { ...endOfRead(tool, read.value), durationMs: elapsedMs(startedMs) } });
  if (read !== TIMED_OUT && !read.stop) return read;
  const stop = read === TIMED_OUT ? timeOutOf(screened.grant) : read.stop;
  return ok({ ...screened, proposal: { ...screened.proposal, stop } });
}

/** The gates that need the transaction. */
async function checkStanding(
  tx: Transaction,
  context: Context,
  call: Call,
  prepared: Prepared,
  actionId: string,
): Promise<Result<History>> {
  const { ticket, undoes } = prepared.proposal;
  const blocked = ticket && (await refuseStoppedTicket(tx, tx.workspaceId, ticket, call.replaces?.sessionId));
  if (blocked) return blocked;
  if (prepared.read || !isPlanned(prepared)) return ok({ receipts: [] });
  if (isAutomaticRead(prepared) && prepared.charges.length > 0) {
    // Reading the same thing twice is no repeat.
    const totals = await checkTotals(tx, context, prepared.charges, { actorId: context.actor.id });
    return totals.ok ? ok({ receipts: [passed('idempotency', 'idempotency.free'), ...totals.value] }) : totals;
  }
  return checkHistory(tx, context, prepared, { actionId, ownerId: context.actor.id, overrules: undoes !== undefined });
}

/** Turns a prepared request into a stop, a card, an intent or a result. Every refusal comes before the first change. */
async function accept(
  tx: Transaction,
  context: Context,
  call: Call,
  prepared: Prepared,
  at: { actionId: string; session?: SessionRow },
): Promise<Result<Committed>> {
  const { actionId } = at;
  const history = await checkStanding(tx, context, call, prepared, actionId);
  if (!history.ok) return history;
  const { steps = [], stop: brokeDown, expects: _, ...request } = prepared.proposal;
  const receipts: Receipt[] = [...prepared.receipts, ...history.value.receipts];
  const cause = brokeDown ?? causeOf(receipts);
  const writesNow =
    !cause &&
    !prepared.read &&
    isPlanned(prepared) &&
    prepared.automatic &&
    receipts.every(({ verdict }) => verdict === 'pass');
  if (writesNow && history.value.holder) return refuseHeld(history.value.holder);

  if (call.replaces)
    await close(tx, context, await rereadSession(tx, tx.workspaceId, call.replaces.sessionId), call.replaces.reason);
  // A high-risk call gets a session of its own, so that the agent's other work goes on.
  const session =
    at.session && cause?.reason !== 'high_risk'
      ? at.session
      : await createSession(tx, context, call.kind, request.ticket);
  for (const step of steps) await record(tx, context, { ...step, sessionId: session.id });
  // The answer to a run quotes the ticket.
  if (call.kind === 'run' && prepared.policy.sendsOutward && context.actor.role === 'agent')
    await expose(tx, context, session, TICKET_TOOL, { sessionId: session.id });
  const idempotencyKey = call.idempotencyKey || undefined;
  const keepKey = async (leadsTo: Pick<KeyRow, 'seq' | 'actionId' | 'stopId'>): Promise<unknown> =>
    idempotencyKey &&
    insertKey(tx, {
      workspaceId: tx.workspaceId,
      key: idempotencyKey,
      actorId: context.actor.id,
      callDigest: callDigestOf(call),
      sessionId: session.id,
      ...leadsTo,
    });

  if (cause) {
    const stop = await openStop(tx, context, session, { ...cause, held: { ...request, receipts, idempotencyKey } });
    await keepKey({ seq: stop.seq, actionId: null, stopId: stop.id });
    return ok({ submission: stoppedSubmission(stop), replayed: false });
  }
  if (!isPlanned(prepared)) throw new Error('A proposal without input must fail a gate.');

  if (writesNow) receipts.push(passed('approval', 'approval.byTier'));
  const beginning: Beginning =
    (prepared as Prepared).read ?? (writesNow ? { state: 'applying', lease: newLease(context) } : { state: 'pending' });
  const { action, card } = await createAction(tx, context, {
    actionId,
    session,
    planned: prepared,
    receipts,
    beginning,
    idempotencyKey,
  });
  await keepKey({ seq: action.seq, actionId, stopId: null });
  const submission = submissionOf(presentAction(action, card, []));
  return ok({
    submission,
    replayed: false,
    intent: writesNow ? intend(action, card, prepared.grant, false) : undefined,
  });
}

/** The one way into the harness. */
export async function submit(context: Context, call: Call): Promise<Result<Submitted>> {
  if (!call.idempotencyKey && !call.keyOptional) return refuse('idempotency_key_missing', 'harness.keyMissing');
  const { store, workspaceId } = context;
  const used = await knownKey(store.reader, context, call);
  if (used) return store.write(workspaceId, (tx) => replay(tx, context, used, callDigestOf(call)));

  const actionId = newId('act');
  const committed = await planThenCommit<Prepared, Result<Committed>>(
    context,
    async (workspace) => {
      const admitted = await admit(store.reader, context, workspace, call);
      const screened = admitted.ok ? await proposeAndScreen(context, workspace, call.propose, actionId) : admitted;
      return screened.ok ? readIfAutomatic(context, screened.value) : screened;
    },
    async (tx, workspace, prepared) => {
      // Another request with this key, a halt or a stop may have been committed since the first look.
      const known = await knownKey(tx, context, call);
      if (known) return replay(tx, context, known, callDigestOf(call));
      const admitted = await admit(tx, context, workspace, call);
      if (!admitted.ok) return admitted;
      const session = admitted.value;
      if (!prepared.ok) return deny(tx, context, call.verb, prepared, session);
      const accepted = await accept(tx, context, call, prepared.value, { actionId, session });
      return accepted.ok ? accepted : about(accepted, { sessionId: session?.id });
    },
  );
  if (!committed.ok) return committed;
  const { submission, replayed, intent } = committed.value;
  return ok({
    submission: intent ? await loadSubmission(store.reader, await applyIntent(context, intent)) : submission,
    replayed,
  });
}
