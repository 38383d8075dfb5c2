import { and, desc, eq } from 'drizzle-orm';
import type { Context } from '@/lib/kernel/context';
import { failed, passed } from '@/lib/kernel/gates';
import type { Card } from '@/lib/kernel/records';
import { TIMED_OUT, within } from '@/lib/kernel/time';
import type { Inspection } from '@/lib/kernel/tool';
import { rereadAction, type ActionRow } from './actions';
import { isOwnedByLiveNode } from './apply';
import { readCard } from './cards';
import { conclude, type Outcome } from './outcome';

const INSPECT_LIMIT_MS = 3_000;

/** Reads a card's target as it is now. `undefined` if that cannot be done. */
export async function inspectTarget(
  context: Context,
  card: Card,
  options?: { flush: true },
): Promise<Inspection | undefined> {
  const tool = context.tools.get(card.tool);
  if (tool?.effect !== 'write' || !tool.inspect) return undefined;
  try {
    const inspection = await within(INSPECT_LIMIT_MS, tool.inspect(context.workspaceId, card));
    if (inspection === TIMED_OUT) return undefined;
    if (options?.flush && inspection.applied) await tool.flush?.(context.workspaceId, card);
    return inspection;
  } catch (err) {
    context.logger.error({ err, traceId: context.traceId }, 'could not read a target back');
    return undefined;
  }
}

/** Whether the target's last finished write left these same bytes. If so, finding them proves nothing about this one. */
async function wasLeftByAnother(
  { store: { reader } }: Context,
  { workspaceId, target }: ActionRow,
  digest: string | null,
): Promise<boolean> {
  const { actions } = reader.t;
  const [last] = await reader.db
    .select({ result: actions.result })
    .from(actions)
    .where(and(eq(actions.workspaceId, workspaceId), eq(actions.state, 'done'), eq(actions.target, target ?? '')))
    .orderBy(desc(actions.updatedAt))
    .limit(1);
  return last !== undefined && (last.result as { digest?: string | null } | null)?.digest === digest;
}

async function outcomeAfterCrash(context: Context, action: ActionRow, card: Card): Promise<Outcome> {
  if (card.outside) return { state: 'unknown', why: { id: 'recovery.outside' }, stop: 'idempotency_unproven' };
  const inspection = await inspectTarget(context, card, { flush: true });
  const targetDigest = inspection?.digest;
  if (inspection?.applied && !inspection.untouched && (await wasLeftByAnother(context, action, inspection.digest))) {
    const why = { id: 'recovery.sameAsEarlier' } as const;
    return {
      state: 'unknown',
      why,
      stop: 'idempotency_unproven',
      targetDigest,
      receipts: [{ gate: 'read_back', verdict: 'fail', why }],
    };
  }
  if (inspection?.applied) {
    return {
      state: 'done',
      why: { id: 'recovery.applied' },
      targetDigest,
      receipts: [passed('read_back', 'readBack.applied')],
    };
  }
  if (inspection?.untouched || card.scope.length === 0) {
    return {
      state: 'failed',
      why: { id: 'recovery.untouched' },
      stop: 'timeout',
      targetDigest,
      receipts: [failed('read_back', 'readBack.untouched')],
    };
  }
  const receipts = [failed('read_back', inspection ? 'readBack.differs' : 'readBack.unreadable')];
  return { state: 'unknown', why: { id: 'recovery.cannotTell' }, stop: 'idempotency_unproven', targetDigest, receipts };
}

/** Settles an intent whose owner has gone quiet, by reading back. Nothing is ever applied again from here. */
export async function recoverIntent(context: Context, lapsed: ActionRow): Promise<void> {
  if (await isOwnedByLiveNode(context, lapsed)) return;
  const card = await readCard(context.store.reader, lapsed);
  const outcome = await outcomeAfterCrash(context, lapsed, card);
  await context.store.write(lapsed.workspaceId, async (tx) => {
    const action = await rereadAction(tx, lapsed);
    const stillLapsed = action.state === 'applying' && action.owner === lapsed.owner && action.dueAt === lapsed.dueAt;
    if (stillLapsed) await conclude(tx, context, action, card, outcome);
  });
}
