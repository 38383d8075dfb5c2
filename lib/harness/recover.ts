import type { Context } from '@/lib/kernel/context';
import { failed, passed } from '@/lib/kernel/gates';
import type { Card } from '@/lib/kernel/records';
import { TIMED_OUT, within } from '@/lib/kernel/time';
import type { Inspection } from '@/lib/kernel/tool';
import { rereadAction, type ActionRow } from './actions';
import { readCard } from './cards';
import { conclude, type Outcome } from './outcome';

const INSPECT_LIMIT_MS = 3_000;

/** Reads a card's target as it is now. `undefined` if that cannot be done. */
export async function inspectTarget(context: Context, card: Card): Promise<Inspection | undefined> {
  const tool = context.tools.get(card.tool);
  if (tool?.effect !== 'write') return undefined;
  try {
    const inspection = await within(INSPECT_LIMIT_MS, tool.inspect(context.workspaceId, card));
    return inspection === TIMED_OUT ? undefined : inspection;
  } catch (err) {
    context.logger.error({ err, traceId: context.traceId }, 'could not read a target back');
    return undefined;
  }
}

function outcomeAfterCrash(card: Card, inspection: Inspection | undefined): Outcome {
  const targetDigest = inspection?.digest;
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
  const card = await readCard(context.store.reader, lapsed);
  const outcome = outcomeAfterCrash(card, await inspectTarget(context, card));
  await context.store.write(lapsed.workspaceId, async (tx) => {
    const action = await rereadAction(tx, lapsed);
    const stillLapsed = action.state === 'applying' && action.owner === lapsed.owner && action.dueAt === lapsed.dueAt;
    if (stillLapsed) await conclude(tx, context, action, card, outcome);
  });
}
