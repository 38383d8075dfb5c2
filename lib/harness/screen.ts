import type { Workspace } from '@/lib/access/workspaces';
import type { Actor, Context } from '@/lib/kernel/context';
import { failed, passed, warned, type Gate, type Receipt } from '@/lib/kernel/gates';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { textsIn } from '@/lib/kernel/json';
import { echo, parse, refuseSecrets } from '@/lib/kernel/parse';
import { about, ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { Json, Plan } from '@/lib/kernel/tool';
import { mapSuggestion } from '@/lib/policy/delivery';
import { permitInput, permitTool, type Charge } from '@/lib/policy/permit';
import { loadPolicy, type Grant, type Policy } from '@/lib/policy/policy';
import { checkExposure } from './exposure';
import type { Proposal } from './proposal';
import { findResultFileOwner } from './result-file';

/** A proposal that has passed the hard gates which need no transaction. */
export interface Screened {
  proposal: Proposal;
  grant: Grant;
  /** As the owner meets it. */
  policy: Policy;
  receipts: Receipt[];
}

export interface Planned extends Screened {
  input: Json;
  plan: Plan;
  /** Whether the policy lets it go ahead without a person. */
  automatic: boolean;
  approvals: number;
  /** The policy rule that asks for a person, as a reader would know it. */
  rule?: string;
  charges: Charge[];
}

/** Whose request it is. A reviewer's edit or release is held to the terms of the agent that asked. */
export type Owner = Pick<Actor, 'id' | 'name'>;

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
  const { scope, changes, outside } = planned.value;
  // Whatever else differs between two suggestions, they are for the same ticket in the other system.
  if (outside && ticket) return ok({ ...planned.value, scope: [`ticket:${ticket.key}`, ...scope] });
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

/** Where the policy maps suggestions onto a connector's tool, that call takes the place of the result file. */
function deliver({ document: { suggestions } }: Policy, proposal: Proposal, id: string): Result<Proposal> {
  const { ticket, suggestion } = proposal;
  if (!suggestions || !ticket) return ok(proposal);
  const input = suggestion && mapSuggestion(suggestions.input, { ticket, suggestion, action: { id } });
  return input && !input.ok ? input : ok({ ...proposal, tool: suggestions.tool, input: input?.value });
}

function refuseCredential({ connectors }: Context, { tool }: Grant, input: Json): Refusal | undefined {
  const field = tool.upstream && connectors.locateCredential(input);
  return field === undefined
    ? undefined
    : refuse('secret_in_input', 'input.secret', { field: echo(`input.${field}`), kind: 'connector' });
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
export async function screen(
  context: Context,
  workspace: Workspace,
  proposed: Proposal,
  actionId: string,
  owner: Owner = context.actor,
): Promise<Result<Screened>> {
  const receipts: Receipt[] = [];
  const refusedAt = (gate: Gate, refusal: Refusal): Refusal => ({
    ...refusal,
    receipts: [
      ...receipts.filter((receipt) => receipt.gate !== gate),
      { gate, verdict: 'fail', why: refusal.denied ?? { id: 'gate.refused', values: { code: refusal.problem.code } } },
    ],
  });

  const { reader } = context.store;
  const policy = (await loadPolicy(context, reader, workspace)).forAgent(owner.name);
  const delivered = deliver(policy, proposed, actionId);
  if (!delivered.ok) return refusedAt('input', delivered);
  const proposal = delivered.value;
  const forPerson = proposal.undoes || proposal.byPerson ? policy.forPeople.get(proposal.tool) : undefined;
  const permitted = forPerson ? ok(forPerson) : permitTool(policy, proposal.tool, proposal.ticket);
  if (!permitted.ok) return refusedAt('permission', permitted);
  const grant = permitted.value;
  const screened = { proposal, grant, policy };
  receipts.push(passed('permission', 'permission.granted', { tool: proposal.tool, tier: grant.tier }));
  if (proposal.input === undefined) return ok({ ...screened, receipts: [...receipts, ...proposal.receipts] });

  // This comes first because a complaint about the input would repeat part of it.
  const credential = refuseCredential(context, grant, proposal.input);
  if (credential) return refusedAt('secrets', credential);
  const parsed = parse(grant.tool.input, proposal.input, 'input');
  if (!parsed.ok) {
    const mapped = proposal.ticket && grant.tool.upstream;
    return refusedAt('input', mapped ? about(parsed, { cause: { id: 'input.mapped' } }) : parsed);
  }
  const input = parsed.value as Json;
  receipts.push(passed('input', 'input.valid'));

  const secret = refuseSecrets({ input });
  if (secret) return refusedAt('secrets', secret);
  receipts.push(passed('secrets', 'secrets.none'));

  const plan = await planWrite(context, proposal, grant, input);
  if (!plan.ok) return refusedAt('sandbox', plan);
  const { effect, upstream } = grant.tool;
  receipts.push(
    upstream
      ? passed('sandbox', 'sandbox.connector', { connector: upstream.connector, effect })
      : passed('sandbox', effect === 'read' ? 'sandbox.readsOnly' : 'sandbox.inside'),
  );

  const ruling = permitInput(grant, input);
  if (!ruling.ok) return refusedAt('permission', ruling);
  const { rule, approvals, charges } = ruling.value;
  const risk =
    rule?.then === 'high_risk'
      ? failed('risk', 'risk.policyRule', { reason: rule.reason ?? rule.when })
      : passed('risk', 'risk.notHigh');

  receipts.push(
    ...proposal.receipts.filter(({ gate }) => gate !== 'risk' && gate !== 'hidden_characters'),
    combine(risk, proposal),
    combine(hiddenCharactersReceipt([input, proposal.reason]), proposal),
  );
  const unasked = grant.tier === 'auto' && !rule;
  const exposure = unasked ? await checkExposure(reader, grant, owner.id, proposal.ticket) : undefined;
  if (exposure) receipts.push(exposure);
  const planned: Planned = {
    ...screened,
    receipts,
    input,
    plan: plan.value,
    automatic: unasked && exposure?.verdict !== 'warn',
    approvals,
    rule: rule && (rule.reason ?? rule.when),
    charges,
  };
  return ok(planned);
}
