import { and, eq } from 'drizzle-orm';
import { param, prepared } from '@/db/query';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import type { Card } from '@/lib/kernel/records';
import { elapsedMs, TIMED_OUT, within } from '@/lib/kernel/time';
import { record } from '@/lib/log/append';
import type { Grant } from '@/lib/policy/policy';
import { rereadAction, type ActionRow } from './actions';
import { attemptRead, attemptWrite, prepareEarly, type Attempt } from './attempt';
import { conclude, stopForAction, type Outcome } from './outcome';
import { keepTrack } from './under-way';

/** How long an intent outlives its owner. It bounds how long a crashed write stays unsettled. */
export const LEASE_MS = 8_000;
const HEARTBEAT_MS = LEASE_MS / 4;

/** A committed intent: the action is `applying`, and holds its scope. */
export type Intent = Pick<Attempt, 'action' | 'card' | 'waited' | 'preparing'> & { grant: Grant };

/** The last step of the job that commits an intent. `waited` says that a person's approval did. */
export function intend(action: ActionRow, card: Card, grant: Grant, waited: boolean): Intent {
  return { action, card, grant, waited, preparing: prepareEarly(grant.tool, action, card, waited) };
}

const extendLease = prepared((db, { actions }) =>
  db
    .update(actions)
    .set({ dueAt: param('until') })
    .where(and(eq(actions.id, param('id')), eq(actions.owner, param('owner')), eq(actions.state, 'applying')))
    .returning({ id: actions.id }),
);

export function newLease(context: Context): { owner: string; until: number } {
  return { owner: `${newId('try')}@${context.store.node}`, until: context.now() + LEASE_MS };
}

/** A lease can lapse while its owner is at work: the database may have been away, or the owner's clock behind. */
export function isOwnedByLiveNode({ store }: Context, { owner }: ActionRow): Promise<boolean> {
  return store.isAnotherLiveNode(owner?.split('@')[1] ?? '');
}

async function keepLease(context: Context, attempt: Attempt): Promise<void> {
  const { id, owner, workspaceId } = attempt.action;
  const until = context.now() + LEASE_MS;
  try {
    const kept = await context.store.write(workspaceId, (tx) => extendLease(tx, { id, owner, until }));
    if (kept.length > 0) attempt.leaseUntil = until;
  } catch (err) {
    context.logger.error({ err, traceId: context.traceId }, 'could not extend a lease');
  }
}

/** Only the owner commits a result. If someone else has settled the action meanwhile, a person is told instead. */
function settle(context: Context, attempt: Attempt, outcome: Outcome): Promise<ActionRow> {
  return context.store.write(context.workspaceId, async (tx) => {
    const action = await rereadAction(tx, attempt.action);
    const state = outcome.state === 'stale' && action.state !== 'applying' ? 'failed' : outcome.state;
    if (action.owner === attempt.action.owner) {
      if (action.state === 'applying') return conclude(tx, context, action, attempt.card, outcome);
      // The time-out's stop is still open, so a late result needs none of its own.
      return state === 'unknown'
        ? action
        : conclude(tx, context, action, attempt.card, { ...outcome, state, stop: undefined });
    }
    if (!attempt.begun) return action;
    await record(tx, context, {
      type: 'result.late',
      data: { state, targetDigest: outcome.targetDigest },
      sessionId: action.sessionId,
      actionId: action.id,
    });
    await stopForAction(tx, context, action, {
      reason: 'idempotency_unproven',
      why: { id: 'write.lateResult', values: { late: state, recorded: action.state } },
    });
    return action;
  });
}

async function supervise(context: Context, { action, card, grant, waited, preparing }: Intent): Promise<ActionRow> {
  const { tool, timeoutMs } = grant;
  const attempt: Attempt = {
    action,
    card,
    leaseUntil: action.dueAt ?? 0,
    waited,
    preparing,
    abandoned: false,
    begun: false,
  };
  const startedMs = performance.now();
  const timed = (outcome: Outcome): Outcome => ({ ...outcome, durationMs: elapsedMs(startedMs) });

  const heartbeat = setInterval(() => void keepLease(context, attempt), HEARTBEAT_MS);
  const work = tool.effect === 'write' ? attemptWrite(context, attempt, tool) : attemptRead(context, attempt, tool);
  const outcome = await within(timeoutMs, work);
  clearInterval(heartbeat);
  if (outcome !== TIMED_OUT) return settle(context, attempt, timed(outcome));

  attempt.abandoned = true;
  const values = { seconds: timeoutMs / 1000 };
  if (!attempt.begun)
    return settle(
      context,
      attempt,
      timed({ state: 'failed', why: { id: 'write.timedOutBefore', values }, stop: 'timeout' }),
    );

  // The attempt keeps its name on the action, so that its result is still accepted when it comes.
  const lease = { owner: action.owner ?? '', until: null };
  const unknown = settle(
    context,
    attempt,
    timed({ state: 'unknown', why: { id: 'write.timedOutDuring', values }, stop: 'timeout', lease }),
  );
  void work
    .then((late) => settle(context, attempt, timed(late)))
    .catch((err: unknown) => context.logger.error({ err, traceId: context.traceId }, 'could not record a late result'));
  return unknown;
}

/** Carries out an intent within the policy's time limit, and commits how it ended. */
export function applyIntent(context: Context, intent: Intent): Promise<ActionRow> {
  return keepTrack(context.store, supervise(context, intent));
}
