import { updater } from '@/db/query';
import type { Connection, Transaction } from '@/db/store';
import type { Workspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { isStopping, type Receipt } from '@/lib/kernel/gates';
import { about, ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { Card } from '@/lib/kernel/records';
import { can } from '@/lib/kernel/roles';
import { record } from '@/lib/log/append';
import { aboutAction, readAction, refuseInState, refuseOtherCard, rereadAction, type ActionRow } from './actions';
import { readCard, readDecisions, sealCard, storeCard, summarise } from './cards';
import { charge } from './charges';
import { deny } from './deny';
import { expireIfOverdue } from './expire';
import { planThenCommit, proposeAndScreen } from './fresh';
import { haltOn, refuseHalted } from './halt';
import { checkHistory } from './history';
import { refuseHeld } from './holds';
import { presentAction, type Action } from './present';
import type { Proposer } from './proposal';
import { isPlanned, type Planned } from './screen';
import { refuseUnlessActive, rereadSession } from './sessions';
import { clearStopsOfAction } from './stops';
import { canMove, CLOSED_TO_AGENTS } from './transitions';
import { waive } from './waive';

export interface Revision {
  actionId: string;
  /** The card that the caller is changing. */
  fingerprint: string;
  note?: string;
  proposerFor(card: Card): Proposer;
}

const updateRevision = updater('actions', [
  'state',
  'cause',
  'revision',
  'fingerprint',
  'target',
  'requestDigest',
  'dueAt',
  'result',
  'updatedAt',
]);

const pinSession = updater('sessions', ['ticketVersion']);

async function refuseRevising(
  from: Connection,
  context: Context,
  workspace: Workspace,
  action: ActionRow,
  fingerprint: string,
): Promise<Refusal | undefined> {
  const byPerson = can(context.actor, 'review');
  if (!canMove(action.state, 'pending')) return refuseInState(action, 'revise');
  if (!byPerson && CLOSED_TO_AGENTS.includes(action.state))
    return refuse('invalid_transition', 'harness.onlyPeopleRevive', { state: action.state });
  if (fingerprint !== action.fingerprint) return refuseOtherCard(action);
  const halt = byPerson ? undefined : haltOn(workspace, action.actorId);
  if (halt) return refuseHalted(halt);
  const session = await rereadSession(from, action.workspaceId, action.sessionId);
  return byPerson && session.state === 'frozen' ? undefined : refuseUnlessActive(session);
}

/** A person's release covers an agent's later revision only while what was released stays the same. */
function wasReleased(earlier: Card, { proposal, input }: Planned, { gate, why }: Receipt): boolean {
  const basis = (card: Pick<Card, 'ticket' | 'suggestion' | 'input'>): string =>
    digestOf(card.ticket ? [card.ticket, card.suggestion?.category, card.suggestion?.evidence] : card.input);
  return (
    basis(earlier) === basis({ ...proposal, input }) &&
    earlier.warnings.some((warning) => warning.gate === gate && digestOf(warning.why) === digestOf(why))
  );
}

/** A stop that a person released stays on the card for as long as the ticket version does. */
function keepReleases(earlier: Card, { proposal }: Planned, receipts: Receipt[]): Receipt[] {
  if (earlier.ticket?.version !== proposal.ticket?.version) return receipts;
  return receipts.map((receipt) => {
    const released = earlier.warnings.find(
      ({ gate, why }) => gate === receipt.gate && isStopping(gate) && why.id === 'gate.released',
    );
    return released && receipt.verdict === 'pass' ? { ...released, verdict: 'warn' } : receipt;
  });
}

async function storeRevision(
  tx: Transaction,
  context: Context,
  action: ActionRow,
  earlier: Card,
  planned: Planned,
  note?: string,
): Promise<Result<Action>> {
  const byPerson = can(context.actor, 'review');
  if (planned.grant.tool.name !== action.tool)
    return refuse('invalid_transition', 'policy.suggestionsMoved', { tool: planned.grant.tool.name });
  const history = await checkHistory(tx, context, planned, {
    actionId: action.id,
    ownerId: action.actorId,
    overrules: byPerson,
  });
  if (!history.ok) return history;
  if (history.value.holder) return refuseHeld(history.value.holder);
  const own = keepReleases(
    earlier,
    planned,
    waive(planned.receipts, (failure) => byPerson || wasReleased(earlier, planned, failure)),
  );
  const receipts = [...own, ...history.value.receipts];
  const failure = receipts.find(({ verdict }) => verdict === 'fail');
  if (failure)
    return {
      ...about(refuse('refused', 'harness.revisionWouldStop', { gate: failure.gate }), { cause: failure.why }),
      receipts,
    };

  const sealed = sealCard(context, planned, { actionId: action.id, revision: action.revision + 1, note }, receipts);
  const { card, fingerprint } = sealed;
  const revised: ActionRow = {
    ...action,
    state: 'pending',
    cause: null,
    revision: card.revision,
    fingerprint,
    target: card.scope[0] ?? null,
    requestDigest: planned.proposal.requestDigest,
    dueAt: card.expiresAt,
    result: null,
    updatedAt: context.now(),
  };
  const subject = { sessionId: action.sessionId, actionId: action.id };
  for (const step of planned.proposal.steps ?? []) await record(tx, context, { ...step, ...subject });
  await storeCard(tx, context, sealed);
  await updateRevision(tx, revised);
  await charge(tx, context, revised, planned.charges);
  await record(tx, context, {
    type: 'action.revised',
    data: { ...summarise(sealed, receipts), from: action.state },
    ...subject,
  });
  if (card.ticket) await pinSession(tx, { id: action.sessionId, ticketVersion: card.ticket.version });
  if (byPerson) await clearStopsOfAction(tx, context, action, 'renewed');
  return ok(presentAction(revised, card, await readDecisions(tx, action)));
}

/** Gives an action a new card, through every gate again. Earlier approvals are void, and a revision never writes by itself. */
export async function revise(
  context: Context,
  { actionId, fingerprint, note, proposerFor }: Revision,
): Promise<Result<Action>> {
  const { reader } = context.store;
  const found = await readAction(reader, context, actionId);
  if (!found.ok) return found;
  const earlier = await readCard(reader, found.value);

  if (earlier.erased) return aboutAction(refuse('invalid_transition', 'harness.erased'), found.value);

  const owner = { id: found.value.actorId, name: found.value.actorName };
  const revised = await planThenCommit(
    context,
    (workspace) => proposeAndScreen(context, workspace, proposerFor(earlier), actionId, owner),
    async (tx, workspace, screened): Promise<Result<Action>> => {
      const action = await expireIfOverdue(tx, context, await rereadAction(tx, found.value));
      const refusal = await refuseRevising(tx, context, workspace, action, fingerprint);
      if (refusal) return refusal;
      if (earlier.revision !== action.revision) return refuseOtherCard(action);
      if (screened.ok) {
        if (!isPlanned(screened.value)) throw new Error('A revision needs input.');
        return storeRevision(tx, context, action, earlier, screened.value, note);
      }
      if (can(context.actor, 'review')) return screened;
      return deny(
        tx,
        context,
        'action.revise',
        aboutAction(screened, action),
        await rereadSession(tx, action.workspaceId, action.sessionId),
      );
    },
  );
  return revised.ok ? revised : aboutAction(revised, found.value);
}
