import { and, asc, eq, gt, inArray, isNull, notInArray } from 'drizzle-orm';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import type { Card } from '@/lib/kernel/records';
import type { Policy } from '@/lib/policy/policy';
import type { Total } from '@/lib/policy/totals';
import { insertCharge } from './charges';
import { WAITING, WITHOUT_EFFECT } from './transitions';

const PAGE_ACTIONS = 200;

/**
 * What the actions that have had an effect within a total's window add to it, worked out from their cards. An action was
 * carried out between its two times, so `updatedAt` finds all that may count, and `createdAt` only those that must.
 */
export async function* chargesFromCards(
  { db, t: { actions, cards } }: Connection,
  { workspaceId, now }: Pick<Context, 'workspaceId' | 'now'>,
  [tool, total]: [string, Total],
  by: 'createdAt' | 'updatedAt',
): AsyncGenerator<Row<'charges'>[]> {
  for (let after: number | undefined = 0; after !== undefined;) {
    const page: { seq: number; actionId: string; actorId: string; at: number; body: string }[] = await db
      .select({ seq: actions.seq, actionId: actions.id, actorId: actions.actorId, at: actions[by], body: cards.body })
      .from(actions)
      .innerJoin(cards, and(eq(cards.actionId, actions.id), eq(cards.revision, actions.revision)))
      .where(
        and(
          eq(actions.workspaceId, workspaceId),
          gt(actions.seq, after),
          eq(actions.tool, tool),
          gt(actions[by], now() - total.windowMs),
          notInArray(actions.state, [...WAITING, ...WITHOUT_EFFECT]),
          isNull(cards.erasedAt),
        ),
      )
      .orderBy(asc(actions.seq))
      .limit(PAGE_ACTIONS);
    yield page.flatMap(({ actionId, actorId, at, body }) => {
      const units = total.unitsOf((JSON.parse(body) as Card).input);
      const countsUntil = at + total.windowMs;
      return units ? { actionId, total: total.name, workspaceId, actorId, units, waiting: false, countsUntil } : [];
    });
    after = page[PAGE_ACTIONS - 1]?.seq;
  }
}

/** Each total with each tool that adds to it. */
export function totalsOf({ totals }: Policy): [string, Total][] {
  return [...totals].flatMap(([tool, each]) => each.map((total): [string, Total] => [tool, total]));
}

/** A total that is new, renamed or changed starts from what has been spent, so editing the policy gives no fresh allowance. */
export async function recountTotals(tx: Transaction, context: Context, before: Policy, after: Policy): Promise<void> {
  const { db, t, workspaceId } = tx;
  const onlyIn = (one: Policy, other: Policy): [string, Total][] => {
    const digests = new Set(totalsOf(other).map(([, { digest }]) => digest));
    return totalsOf(one).filter(([, { digest }]) => !digests.has(digest));
  };
  const ended = onlyIn(before, after).map(([, { name }]) => name);
  if (ended.length > 0)
    await db.delete(t.charges).where(and(eq(t.charges.workspaceId, workspaceId), inArray(t.charges.total, ended)));
  for (const begun of onlyIn(after, before))
    for await (const page of chargesFromCards(tx, context, begun, 'updatedAt'))
      for (const row of page) await insertCharge(tx, row);
}
