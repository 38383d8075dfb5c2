import { and, eq } from 'drizzle-orm';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Connection, Transaction } from '@/db/store';
import { refuse, about, type Refusal } from '@/lib/kernel/problem';
import type { ActionState } from '@/lib/kernel/records';
import { fold } from '@/lib/kernel/text';

export interface Holder {
  id: string;
  state: ActionState;
  target: string;
}

const insertHold = inserter('holds');
const deleteHolds = prepared((db, { holds }) =>
  db.delete(holds).where(and(eq(holds.workspaceId, param('workspaceId')), eq(holds.actionId, param('id')))),
);
const selectHolder = preparedOne((db, { holds, actions }) =>
  db
    .select({ id: actions.id, state: actions.state })
    .from(holds)
    .innerJoin(actions, eq(actions.id, holds.actionId))
    .where(and(eq(holds.workspaceId, param('workspaceId')), eq(holds.target, param('target')))),
);

/** Scope entries are folded, because two spellings can be one file on a disk that ignores case. */
export function targetsOf(scope: string[]): string[] {
  return [...new Set(scope.map(fold))];
}

export async function findHolder(from: Connection, workspaceId: string, scope: string[]): Promise<Holder | undefined> {
  for (const target of scope) {
    const holder = await selectHolder(from, { workspaceId, target: fold(target) });
    if (holder) return { ...holder, target };
  }
  return undefined;
}

export function refuseHeld({ state, target }: Holder): Refusal {
  if (state === 'applying') return refuse('in_progress', 'harness.beingWritten', { target });
  return about(refuse('in_progress', 'harness.heldByUnknown', { target }), { recovery: 'person' });
}

export async function takeHolds(tx: Transaction, actionId: string, scope: string[]): Promise<void> {
  for (const target of targetsOf(scope)) await insertHold(tx, { workspaceId: tx.workspaceId, target, actionId });
}

export function releaseHolds(tx: Transaction, action: { id: string }): Promise<unknown> {
  return deleteHolds(tx, { workspaceId: tx.workspaceId, id: action.id });
}
