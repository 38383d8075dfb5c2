import { and, desc, eq, inArray, ne, sql } from 'drizzle-orm';
import { fixed, inserter, param, preparedOne } from '@/db/query';
import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { failed, passed, warned, type Receipt } from '@/lib/kernel/gates';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { ActionState } from '@/lib/kernel/records';
import type { ActionRow } from './actions';
import type { Decision } from './cards';
import { checkTotals } from './charges';
import { findHolder, targetsOf, type Holder } from './holds';
import type { Planned } from './screen';
import { findOpenDenial } from './stops';

/** The same request in one of these states has had its effect, or still may. */
const LIVE: ActionState[] = ['pending', 'needs_info', 'applying', 'done', 'unknown'];

const insertRejection = inserter('rejections');

const selectRejection = preparedOne((db, { rejections, actions }) =>
  db
    .select({ reviewer: rejections.reviewerName, reason: rejections.reason })
    .from(rejections)
    .innerJoin(actions, eq(actions.id, rejections.actionId))
    // A rejection that a person has since overturned no longer stands.
    .where(
      and(
        eq(rejections.workspaceId, param('workspaceId')),
        eq(rejections.target, param('target')),
        ne(actions.state, 'done'),
      ),
    )
    .orderBy(desc(rejections.seq))
    .limit(fixed(1)),
);

const selectSame = preparedOne((db, { actions }) =>
  db
    .select({ state: actions.state })
    .from(actions)
    // Wrapping the other columns keeps the planner on the digest's index, which is by far the narrowest.
    .where(
      and(
        eq(actions.requestDigest, param('requestDigest')),
        eq(sql`${actions.workspaceId} || ''`, param('workspaceId')),
        ne(actions.id, param('actionId')),
        inArray(actions.state, LIVE),
      ),
    )
    .limit(fixed(1)),
);

export async function rememberRejection(
  tx: Transaction,
  action: ActionRow,
  scope: string[],
  decision: Decision,
): Promise<void> {
  const { seq, reviewerName, reason } = decision;
  for (const target of [action.requestDigest, ...targetsOf(scope)]) {
    await insertRejection(tx, {
      workspaceId: tx.workspaceId,
      target,
      seq,
      actionId: action.id,
      reviewerName,
      reason: reason ?? '',
    });
  }
}

export interface History {
  receipts: Receipt[];
  /** The action that holds part of the scope now. */
  holder?: Holder;
}

/** The gates that ask what has happened before. A person who asks again after a rejection is warned, not refused. */
export async function checkHistory(
  tx: Transaction,
  context: Context,
  planned: Planned,
  asker: { actionId: string; ownerId: string; overrules: boolean },
): Promise<Result<History>> {
  const { workspaceId } = tx;
  const { requestDigest } = planned.proposal;
  const { scope } = planned.plan;

  let rejection = await selectRejection(tx, { workspaceId, target: requestDigest });
  if (rejection && !asker.overrules) return refuse('already_rejected', 'harness.alreadyRejected', rejection);
  for (const target of targetsOf(scope)) rejection ??= await selectRejection(tx, { workspaceId, target });

  const totals = await checkTotals(tx, context, planned.charges, { actorId: asker.ownerId, replacing: asker.actionId });
  if (!totals.ok) return totals;

  const holder = await findHolder(tx, workspaceId, scope);
  const same = await selectSame(tx, { workspaceId, requestDigest, actionId: asker.actionId });
  const denial = await findOpenDenial(tx, asker.ownerId);
  const receipts = [
    holder?.state === 'unknown'
      ? failed('idempotency', 'idempotency.held', { target: holder.target })
      : passed('idempotency', 'idempotency.free'),
    same ? warned('repeat', 'repeat.found', same) : passed('repeat', 'repeat.none'),
    rejection
      ? warned('earlier_rejection', 'rejection.found', rejection)
      : passed('earlier_rejection', 'rejection.none'),
    denial ? warned('after_refusal', 'refusal.open') : passed('after_refusal', 'refusal.none'),
    ...totals.value,
  ];
  return ok({ receipts, holder });
}
