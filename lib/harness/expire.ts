import type { Transaction } from '@/db/store';
import { HARNESS, type Context } from '@/lib/kernel/context';
import { move, rereadAction, type ActionRow } from './actions';
import { WAITING } from './transitions';

export function isOverdue(context: Context, { state, dueAt }: ActionRow): boolean {
  return WAITING.includes(state) && dueAt !== null && dueAt <= context.now();
}

/** Expiry is the harness's act, whoever's request happens to notice it first. */
export async function expireIfOverdue(tx: Transaction, context: Context, action: ActionRow): Promise<ActionRow> {
  return isOverdue(context, action) ? move(tx, { ...context, actor: HARNESS }, action, 'expired') : action;
}

/** The action as it stands, without waiting for the next sweep to expire it. */
export async function upToDate(context: Context, action: ActionRow): Promise<ActionRow> {
  if (!isOverdue(context, action)) return action;
  return context.store.write(action.workspaceId, async (tx) =>
    expireIfOverdue(tx, context, await rereadAction(tx, action)),
  );
}
