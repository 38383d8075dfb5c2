import { z } from 'zod';
import { inserter } from '@/db/query';
import type { Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { readWorkspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { GATES, passed } from '@/lib/kernel/gates';
import { LIMITS } from '@/lib/kernel/limits';
import { about, ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { VERDICTS, type Card } from '@/lib/kernel/records';
import { anyText, idSchema } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import { chargesOf, type Charge } from '@/lib/policy/permit';
import type { Grant } from '@/lib/policy/policy';
import { aboutAction, move, readAction, refuseInState, refuseOtherCard, refuseStale, type ActionRow } from './actions';
import { applyIntent, intend, newLease, type Intent } from './apply';
import { readCard, readDecisions, type Decision } from './cards';
import { charge, checkTotals } from './charges';
import { expireIfOverdue } from './expire';
import { expose, exposes } from './exposure';
import { haltOn, refuseHalted } from './halt';
import { rememberRejection } from './history';
import { findHolder, refuseHeld, takeHolds } from './holds';
import { loadAction, presentAction } from './present';
import { recheck } from './recheck';
import { canMove } from './transitions';
import { waitForAction } from './wait';

const inputSchema = z
  .strictObject({
    actionId: idSchema,
    verdict: z.enum(VERDICTS),
    fingerprint: idSchema,
    reason: anyText(LIMITS.reasonChars)
      .transform((reason) => reason.trim() || undefined)
      .optional(),
    acknowledge: z.array(z.enum(GATES)).max(LIMITS.pageItems).default([]),
  })
  .refine(({ verdict, reason }) => verdict === 'approve' || reason !== undefined, {
    error: 'harness.reasonNeeded',
    path: ['reason'],
  });

type Input = z.output<typeof inputSchema>;

interface Decided {
  action: ActionRow;
  card: Card;
  decisions: Decision[];
  /** Set when this decision committed the intent. */
  intent?: Intent;
}

/** What the present policy says of an action that may be approved. */
interface Cleared {
  grant: Grant;
  charges: Charge[];
  exposes: boolean;
}

const LEADS_TO = { approve: 'applying', reject: 'rejected', request_info: 'needs_info' } as const;

const insertDecision = inserter('decisions');

function refuseLapsed(action: ActionRow): Refusal | undefined {
  if (action.state === 'expired') return aboutAction(refuse('expired', 'harness.expired'), action);
  return action.state === 'stale' ? refuseStale(action) : undefined;
}

/** What only an approval has to get past. */
async function clearApproval(
  tx: Transaction,
  context: Context,
  action: ActionRow,
  card: Card,
  { acknowledge }: Input,
): Promise<Result<Cleared>> {
  const workspace = await readWorkspace(tx, tx.workspaceId);
  const halt = card.undoes ? undefined : haltOn(workspace, action.actorId);
  if (halt) return refuseHalted(halt);
  const checked = await recheck(tx, context, workspace, card, action.actorName);
  if (!checked.fresh) return refuseStale(await move(tx, context, action, 'stale', { why: checked.why }));
  const missing = card.warnings.map(({ gate }) => gate).filter((gate) => !acknowledge.includes(gate));
  if (missing.length > 0) return refuse('unacknowledged', 'harness.unacknowledged', { gates: missing.join(', ') });
  const { grant, policy } = checked;
  const charges = chargesOf(grant, card.input);
  if (!charges.ok) return charges;
  const room = await checkTotals(tx, context, charges.value, { actorId: action.actorId, spentOnly: true });
  if (!room.ok) return room;
  const holder = await findHolder(tx, tx.workspaceId, card.scope);
  return holder ? refuseHeld(holder) : ok({ grant, charges: charges.value, exposes: exposes(policy, grant) });
}

async function storeDecision(
  tx: Transaction,
  context: Context,
  action: ActionRow,
  card: Card,
  { verdict, reason }: Input,
): Promise<Decision> {
  const { id: actionId, sessionId, revision, fingerprint } = action;
  const acknowledged =
    verdict === 'approve' && card.warnings.length > 0 ? card.warnings.map(({ gate }) => gate) : undefined;
  const at = context.now();
  const seq = await record(
    tx,
    { ...context, now: () => at },
    {
      type: 'action.decided',
      data: { verdict, revision, fingerprint, reason, acknowledged },
      sessionId,
      actionId,
    },
  );
  const { id: reviewerId, name: reviewerName } = context.actor;
  const decision = {
    actionId,
    revision,
    reviewerId,
    verdict,
    seq,
    fingerprint,
    reviewerName,
    reason: reason ?? null,
    at,
  };
  await insertDecision(tx, decision);
  return decision;
}

async function decide(tx: Transaction, context: Context, input: Input): Promise<Result<Decided>> {
  const found = await readAction(tx, context, input.actionId);
  if (!found.ok) return found;
  const action = await expireIfOverdue(tx, context, found.value);
  const lapsed = refuseLapsed(action);
  if (lapsed) return lapsed;

  const { verdict, fingerprint } = input;
  const card = await readCard(tx, action);
  const decisions = await readDecisions(tx, action);
  const onThisCard = decisions.filter(({ revision }) => revision === action.revision);
  const repeats = onThisCard.some((earlier) => earlier.reviewerId === context.actor.id && earlier.verdict === verdict);
  if (repeats && fingerprint === action.fingerprint) return ok({ action, card, decisions });
  if (action.state === 'applying' && verdict === 'approve')
    return aboutAction(refuseHeld({ ...action, target: action.target ?? action.tool }), action);
  if (!canMove(action.state, LEADS_TO[verdict])) return refuseInState(action, 'decide');
  if (fingerprint !== action.fingerprint) return refuseOtherCard(action);

  const cleared = verdict === 'approve' ? await clearApproval(tx, context, action, card, input) : undefined;
  if (cleared && !cleared.ok) return aboutAction(cleared, action);
  const decision = await storeDecision(tx, context, action, card, input);
  decisions.push(decision);
  if (verdict === 'reject') await rememberRejection(tx, action, card.scope, decision);
  if (!cleared) return ok({ action: await move(tx, context, action, LEADS_TO[verdict]), card, decisions });

  const count = onThisCard.filter((earlier) => earlier.verdict === 'approve').length + 1;
  if (count < card.policy.approvals) return ok({ action, card, decisions });
  // This commit is the intent record.
  await takeHolds(tx, action.id, card.scope);
  const receipts = [passed('approval', 'approval.given', { count }), passed('recheck', 'recheck.cardFresh')];
  const applying = await move(tx, context, action, 'applying', { receipts, lease: newLease(context) });
  await charge(tx, context, applying, cleared.value.charges);
  if (cleared.value.exposes) await expose(tx, context, action, action.tool, { sessionId: action.sessionId });
  return ok({ action: applying, card, decisions, intent: intend(applying, card, cleared.value.grant, true) });
}

/** A person's verdict on one fingerprint. An approval answers once its write has ended. */
export const decideAction = command({
  name: 'action.decide',
  needs: 'review',
  cost: { takes: 'decision' },
  input: inputSchema,
  async run(context, input) {
    const decided = await context.store.write(context.workspaceId, (tx) => decide(tx, context, input));
    if (!decided.ok) return decided;
    const { action, card, decisions, intent } = decided.value;
    if (action.state !== 'applying') return ok(presentAction(action, card, decisions));

    // Without the intent this is a double click, and the first click is making the write.
    const ended = intent
      ? await applyIntent(context, intent)
      : await waitForAction(context, action, ['applying'], LIMITS.waitSeconds);
    if (ended.revision !== action.revision) return ok(await loadAction(context.store.reader, ended));
    if (ended.cause?.id === 'recheck.halted')
      return aboutAction(about(refuse('halted', 'harness.calledOff'), { cause: ended.cause }), ended);
    return refuseLapsed(ended) ?? ok(presentAction(ended, card, decisions));
  },
});
