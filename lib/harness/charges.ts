import { and, eq, gt, lte, sql } from 'drizzle-orm';
import { inserter, param, prepared } from '@/db/query';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { passed, warned, type Receipt } from '@/lib/kernel/gates';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Charge } from '@/lib/policy/permit';
import { durationText } from '@/lib/policy/schema';
import { fromUnits } from '@/lib/policy/totals';
import type { ActionRow } from './actions';
import { WAITING } from './transitions';

// Running totals. A card sets its amount aside when it is made, under the workspace's lock, so requests that arrive
// together cannot each find room. The amount is given back only when the action provably has no effect.

export const insertCharge = inserter('charges');

const selectUsed = prepared((db, { charges }) =>
  db
    .select({ waiting: charges.waiting, units: sql`sum(${charges.units})`.mapWith(Number) })
    .from(charges)
    .where(
      and(
        eq(charges.workspaceId, param('workspaceId')),
        eq(charges.total, param('total')),
        eq(charges.actorId, param('actorId')),
        gt(charges.countsUntil, param('now')),
      ),
    )
    .groupBy(charges.waiting),
);
const selectOfAction = prepared((db, { charges }) =>
  db
    .select()
    .from(charges)
    .where(and(eq(charges.actionId, param('id')), gt(charges.countsUntil, param('now')))),
);
const deleteOfAction = prepared((db, { charges }) => db.delete(charges).where(eq(charges.actionId, param('id'))));
const deleteLapsed = prepared((db, { charges }) =>
  db
    .delete(charges)
    .where(
      and(
        eq(charges.workspaceId, param('workspaceId')),
        eq(charges.total, param('total')),
        eq(charges.actorId, param('actorId')),
        lte(charges.countsUntil, param('now')),
      ),
    ),
);

export interface Spender {
  actorId: string;
  /** An action whose present charges the new ones would replace. */
  replacing?: string;
  /** Set at an approval, when only what has been spent stands in the way. */
  spentOnly?: true;
}

/** Whether there is room in each total. Past one, the call is refused or gets a warning, as the policy says. */
export async function checkTotals(
  from: Connection,
  { workspaceId, now: clock }: Context,
  charges: Charge[],
  { actorId, replacing, spentOnly }: Spender,
): Promise<Result<Receipt[]>> {
  if (charges.length === 0) return ok([]);
  const now = clock();
  const own = replacing === undefined || spentOnly ? [] : await selectOfAction(from, { id: replacing, now });
  let receipt = passed('running_total', 'total.within');
  for (const { total, units } of charges) {
    const { name, entry, maxUnits } = total;
    let used = -(own.find((row) => row.total === name)?.units ?? 0);
    for (const row of await selectUsed(from, { workspaceId, total: name, actorId, now }))
      if (!(spentOnly && row.waiting)) used += row.units;
    if (used + units <= maxUnits) continue;
    const left = fromUnits(Math.max(0, maxUnits - used));
    const values = { total: name, max: entry.max, per: durationText(entry.per), left, reason: entry.reason ?? '' };
    if (entry.then === 'refuse') return refuse('refused', 'policy.pastTotal', values);
    receipt = warned('running_total', 'total.past', values);
  }
  return ok([receipt]);
}

/** Counts an action's charges as it now stands, in place of any that it had. */
export async function charge(tx: Transaction, context: Context, action: ActionRow, charges: Charge[]): Promise<void> {
  if (charges.length === 0) return;
  const { id: actionId, workspaceId, actorId } = action;
  const now = context.now();
  const waiting = WAITING.includes(action.state);
  // A card counts for as long as it could be approved, and the window after that.
  const from = waiting ? (action.dueAt ?? now) : now;
  await giveBack(tx, action);
  for (const { total, units } of charges) {
    const row = { actionId, total: total.name, workspaceId, actorId, units, waiting };
    await deleteLapsed(tx, { ...row, now });
    await insertCharge(tx, { ...row, countsUntil: from + total.windowMs });
  }
}

export function giveBack(tx: Transaction, action: Pick<ActionRow, 'id'>): Promise<unknown> {
  return deleteOfAction(tx, { id: action.id });
}
