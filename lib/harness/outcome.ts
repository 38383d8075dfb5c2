import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import type { StopReason } from '@/lib/kernel/gates';
import type { Card } from '@/lib/kernel/records';
import { move, rereadAction, type ActionRow, type Move } from './actions';
import { rereadSession } from './sessions';
import { openStop } from './stops';

/** How an attempt ended, as far as anyone can tell. */
export interface Outcome extends Move {
  state: 'done' | 'failed' | 'unknown' | 'stale' | 'taken_over';
  /** Set when a person has to look. */
  stop?: StopReason;
}

export async function stopForAction(
  tx: Transaction,
  context: Context,
  action: ActionRow,
  cause: Parameters<typeof openStop>[3],
): Promise<void> {
  await openStop(tx, context, await rereadSession(tx, action.workspaceId, action.sessionId), {
    ...cause,
    actionId: action.id,
  });
}

/** Commits an outcome with all that follows from it. */
export async function conclude(
  tx: Transaction,
  context: Context,
  action: ActionRow,
  card: Card,
  outcome: Outcome,
): Promise<ActionRow> {
  const { state, stop, ...change } = outcome;
  const wrote = state === 'done' && card.scope.length > 0 && !card.outside;
  const result = wrote ? { target: card.scope[0], digest: change.targetDigest } : change.result;
  const ended = await move(tx, context, action, state, {
    ...change,
    result,
    target: card.outside ? undefined : card.scope[0],
  });
  if (stop && change.why) await stopForAction(tx, context, action, { reason: stop, why: change.why });
  if (state === 'done' && card.undoes) {
    const original = await rereadAction(tx, { id: card.undoes, workspaceId: action.workspaceId });
    if (original.state === 'done') await move(tx, context, original, 'rolled_back', { reason: card.reason });
  }
  return ended;
}
