import type { Workspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import { failed, passed, warned, type Gate, type Receipt } from '@/lib/kernel/gates';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { textsIn } from '@/lib/kernel/json';
import { parse, refuseSecrets } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { Json, Plan } from '@/lib/kernel/tool';
import { permitInput, permitTool } from '@/lib/policy/permit';
import { loadPolicy, type Grant } from '@/lib/policy/policy';
import type { Proposal } from './proposal';
import { findResultFileOwner } from './result-file';

/** A proposal that has passed the hard gates which need no transaction. */
export interface Screened {
  proposal: Proposal;
  grant: Grant;
  policyVersion: number;
  receipts: Receipt[];
}

export interface Planned extends Screened {
  input: Json;
  plan: Plan;
  /** Whether the policy lets it go ahead without a person. */
  automatic: boolean;
}

const TOUCHES_NOTHING: Plan = { scope: [], changes: [], rollback: null };

export function isPlanned(screened: Screened): screened is Planned {
  return 'plan' in screened;
}

async function planWrite(
  context: Context,
  { ticket, undoes, expects }: Proposal,
  { tool, reaches }: Grant,
  input: Json,
): Promise<Result<Plan>> {
  if (tool.effect === 'read') return ok(TOUCHES_NOTHING);
  const planned = await tool.plan(context.workspaceId, input, reaches);
  if (!planned.ok) return planned;
  const { scope, changes } = planned.value;
  const moved = expects === undefined ? undefined : changes.find(({ before }) => before !== expects);
  if (moved) return refuse('stale', 'harness.changedSinceWrite', { target: moved.target });
  const owner =
    ticket || undoes ? undefined : await findResultFileOwner(context.store.reader, context.workspaceId, scope);
  if (owner) return refuse('refused', 'harness.resultFile', { key: owner });
  // The card shows what is there now, and is handed to the agent.
  const exposed = changes.find(({ before }) => refuseSecrets(before));
  if (exposed) return refuse('refused', 'harness.targetHoldsSecret', { target: exposed.target });
  return undoes ? ok({ ...planned.value, rollback: null }) : planned;
}

/** One receipt for a gate that both the proposer and the harness look at: the first that did not pass. */
function combine(own: Receipt, proposal: Proposal): Receipt {
  const theirs = proposal.receipts.find(({ gate }) => gate === own.gate);
  return theirs && (theirs.verdict !== 'pass' || own.verdict === 'pass') ? theirs : own;
}

export function hiddenCharactersReceipt(value: unknown): Receipt {
  let count = 0;
  for (const text of textsIn(value)) count += findHiddenCharacters(text).length;
  return count > 0
    ? warned('hidden_characters', 'hidden.found', { count })
    : passed('hidden_characters', 'hidden.none');
}

/** Runs `permission`, `input`, `secrets` and `sandbox`, and plans the change. It has no effect. */
export async function screen(context: Context, workspace: Workspace, proposal: Proposal): Promise<Result<Screened>> {
  const receipts: Receipt[] = [];
  const refusedAt = (gate: Gate, refusal: Refusal): Refusal => ({
    ...refusal,
    receipts: [
      ...receipts.filter((receipt) => receipt.gate !== gate),
      { gate, verdict: 'fail', why: refusal.denied ?? { id: 'gate.refused', values: { code: refusal.problem.code } } },
    ],
  });

  const policy = await loadPolicy(context, context.store.reader, workspace);
  const undoing = proposal.undoes ? policy.forPeople.get(proposal.tool) : undefined;
  const permitted = undoing ? ok(undoing) : permitTool(policy, proposal.tool);
  if (!permitted.ok) return refusedAt('permission', permitted);
  const grant = permitted.value;
  const screened = { proposal, grant, policyVersion: policy.version };
  receipts.push(passed('permission', 'permission.granted', { tool: proposal.tool, tier: grant.tier }));
  if (proposal.input === undefined) return ok({ ...screened, receipts: [...receipts, ...proposal.receipts] });

  const parsed = parse(grant.tool.input, proposal.input, 'input');
  if (!parsed.ok) return refusedAt('input', parsed);
  const input = parsed.value as Json;
  receipts.push(passed('input', 'input.valid'));

  const secret = refuseSecrets({ input });
  if (secret) return refusedAt('secrets', secret);
  receipts.push(passed('secrets', 'secrets.none'));

  const plan = await planWrite(context, proposal, grant, input);
  if (!plan.ok) return refusedAt('sandbox', plan);
  receipts.push(passed('sandbox', grant.tool.effect === 'read' ? 'sandbox.readsOnly' : 'sandbox.inside'));

  const rule = permitInput(grant, input);
  if (!rule.ok) return refusedAt('permission', rule);
  const risk =
    rule.value?.then === 'high_risk'
      ? failed('risk', 'risk.policyRule', { reason: rule.value.reason ?? rule.value.when })
      : passed('risk', 'risk.notHigh');

  receipts.push(
    ...proposal.receipts.filter(({ gate }) => gate !== 'risk' && gate !== 'hidden_characters'),
    combine(risk, proposal),
    combine(hiddenCharactersReceipt([input, proposal.reason]), proposal),
  );
  const planned: Planned = {
    ...screened,
    receipts,
    input,
    plan: plan.value,
    automatic: grant.tier === 'auto' && !rule.value,
  };
  return ok(planned);
}
