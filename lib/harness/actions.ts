import { and, eq } from 'drizzle-orm';
import { inserter, param, preparedOne, updater } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import { about, ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { ActionState } from '@/lib/kernel/records';
import { can } from '@/lib/kernel/roles';
import type { Json } from '@/lib/kernel/tool';
import { record } from '@/lib/log/append';
import type { StateChange } from '@/lib/log/events';
import { giveBack } from './charges';
import { releaseHolds } from './holds';
import { canMove, HOLDING, WAITING, WITHOUT_EFFECT } from './transitions';

export type ActionRow = Row<'actions'>;

export const insertAction = inserter('actions');

const selectAction = preparedOne((db, { actions }) =>
  db
    .select()
    .from(actions)
    .where(and(eq(actions.id, param('id')), eq(actions.workspaceId, param('workspaceId')))),
);
const updateState = updater('actions', ['state', 'cause', 'dueAt', 'owner', 'result', 'updatedAt']);

/** Whether the actor may see something that this actor started. */
export function maySee({ actor }: Context, ownerId: string): boolean {
  return ownerId === actor.id || can(actor, 'audit');
}

/** Another workspace's action, or another agent's, is answered as if there were none. */
export async function readAction(from: Connection, context: Context, id: string): Promise<Result<ActionRow>> {
  const action = await selectAction(from, { id, workspaceId: context.workspaceId });
  return action && maySee(context, action.actorId)
    ? ok(action)
    : refuse('not_found', 'harness.noSuchAction', { id: echo(id) });
}

/** The present row of an action that is known to exist. */
export async function rereadAction(
  from: Connection,
  { id, workspaceId }: Pick<ActionRow, 'id' | 'workspaceId'>,
): Promise<ActionRow> {
  const action = await selectAction(from, { id, workspaceId });
  if (!action) throw new Error(`Action ${id} has gone from the database.`);
  return action;
}

export interface Move extends Omit<StateChange, 'from' | 'revision' | 'resultDigest'> {
  result?: Json;
  /** The attempt that has the intent, and when its lease lapses. */
  lease?: { owner: string; until: number | null };
}

/** The one place where an action changes state without a new card. It logs the change and lets go of what it held. */
export async function move(
  tx: Transaction,
  context: Context,
  action: ActionRow,
  to: Exclude<ActionState, 'pending'>,
  change: Move = {},
): Promise<ActionRow> {
  if (!canMove(action.state, to)) throw new Error(`Action ${action.id} cannot go from ${action.state} to ${to}.`);
  const { result, lease, ...data } = change;
  const moved: ActionRow = {
    ...action,
    state: to,
    cause: change.why ?? null,
    dueAt: WAITING.includes(to) ? action.dueAt : (lease?.until ?? null),
    owner: lease?.owner ?? null,
    result: result ?? action.result,
    updatedAt: context.now(),
  };
  await updateState(tx, moved);
  if (HOLDING.includes(action.state) && !HOLDING.includes(to)) await releaseHolds(tx, action);
  if (WITHOUT_EFFECT.includes(to)) await giveBack(tx, action);
  await record(tx, context, {
    type: `action.${to}`,
    data: {
      ...data,
      from: action.state,
      revision: action.revision,
      resultDigest: result === undefined ? undefined : digestOf(result),
    },
    sessionId: action.sessionId,
    actionId: action.id,
  });
  return moved;
}

export function aboutAction(refusal: Refusal, action: ActionRow): Refusal {
  return about(refusal, { sessionId: action.sessionId, actionId: action.id });
}

export function refuseInState(
  action: ActionRow,
  command: 'decide' | 'revise' | 'withdraw' | 'settle' | 'rollback',
): Refusal {
  return aboutAction(refuse('invalid_transition', 'harness.wrongState', { state: action.state, command }), action);
}

export function refuseStale(action: ActionRow): Refusal {
  return aboutAction(about(refuse('stale', 'harness.stale'), { cause: action.cause ?? undefined }), action);
}

export function refuseOtherCard(action: ActionRow): Refusal {
  return aboutAction(refuse('fingerprint_mismatch', 'harness.otherCard', { revision: action.revision }), action);
}
