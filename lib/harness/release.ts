import type { Connection } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { warned, isStopping, type Receipt } from '@/lib/kernel/gates';
import { newId } from '@/lib/kernel/ids';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { HeldRequest } from '@/lib/kernel/records';
import { createAction } from './create-action';
import { planThenCommit, proposeAndScreen } from './fresh';
import { haltOn, refuseHalted } from './halt';
import { checkHistory } from './history';
import { refuseHeld } from './holds';
import { presentAction, submissionOf, type Submission } from './present';
import type { Proposer } from './proposal';
import { isPlanned } from './screen';
import { readSession, type SessionRow } from './sessions';
import { clearStop, openStopsIn, type StopRow } from './stops';
import { waive } from './waive';

export interface Release {
  sessionId: string;
  reason: string;
  proposerFor(held: HeldRequest): Proposer;
}

async function readReleasable(
  from: Connection,
  context: Context,
  sessionId: string,
): Promise<Result<{ session: SessionRow; stop: StopRow; held: HeldRequest }>> {
  const found = await readSession(from, context, sessionId);
  if (!found.ok) return found;
  const session = found.value;
  const stop = (await openStopsIn(from, sessionId)).find(({ held }) => held !== null);
  if (stop?.held && session.state === 'frozen') return ok({ session, stop, held: stop.held });
  return about(refuse('invalid_transition', 'harness.nothingToRelease', { state: session.state }), { sessionId });
}

/** Every gate that stopped the chain stays on the card, even if what the person supplied would pass it. */
function asWarnings(receipts: Receipt[], held: HeldRequest, by: string): Receipt[] {
  const stoppedAt = new Set(
    held.receipts.filter(({ gate, verdict }) => verdict === 'fail' && isStopping(gate)).map(({ gate }) => gate),
  );
  return waive(receipts).map((receipt) =>
    receipt.verdict === 'pass' && stoppedAt.has(receipt.gate) ? warned(receipt.gate, 'gate.released', { by }) : receipt,
  );
}

/** A person turns a stop into a card. The hard gates run again, and the card still needs its approval. */
export async function release(
  context: Context,
  { sessionId, reason, proposerFor }: Release,
): Promise<Result<Submission>> {
  const first = await readReleasable(context.store.reader, context, sessionId);
  if (!first.ok) return first;
  const actionId = newId('act');
  const owner = { id: first.value.session.actorId, name: first.value.session.actorName };

  const released = await planThenCommit(
    context,
    (workspace) => proposeAndScreen(context, workspace, proposerFor(first.value.held), actionId, owner),
    async (tx, workspace, screened): Promise<Result<Submission>> => {
      const found = await readReleasable(tx, context, sessionId);
      if (!found.ok) return found;
      const { session, stop, held } = found.value;
      if (stop.id !== first.value.stop.id)
        return refuse('invalid_transition', 'harness.nothingToRelease', { state: 'active' });
      const halt = held.undoes ? undefined : haltOn(workspace, session.actorId);
      if (halt) return refuseHalted(halt);
      if (!screened.ok) return screened;
      const planned = screened.value;
      if (!isPlanned(planned)) throw new Error('A release needs input.');
      const history = await checkHistory(tx, context, planned, { actionId, ownerId: session.actorId, overrules: true });
      if (!history.ok) return history;
      if (history.value.holder) return refuseHeld(history.value.holder);

      const receipts = [...asWarnings(planned.receipts, held, context.actor.name), ...history.value.receipts];
      await clearStop(tx, context, stop, { resolution: 'released', reason, actionId });
      const { action, card } = await createAction(tx, context, {
        actionId,
        session,
        planned,
        receipts,
        beginning: { state: 'pending' },
        idempotencyKey: held.idempotencyKey,
        note: reason,
      });
      return ok(submissionOf(presentAction(action, card, [])));
    },
  );
  return released.ok ? released : about(released, { sessionId });
}
