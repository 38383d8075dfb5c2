import { echo } from '@/lib/kernel/parse';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { PinnedTicket } from '@/lib/kernel/records';
import { grantFor, type Grant, type Policy } from './policy';
import type { PolicyRule } from './schema';

/** Whether the tool is there at all (`capability_absent` if not), and whether the mode lets it be used (`refused`). */
export function permitTool(policy: Policy, name: string, ticket?: PinnedTicket): Result<Grant> {
  const grant = grantFor(policy, { tool: name, ticket });
  if (grant) {
    const forbidden = policy.mode === 'read_only' && grant.tool.effect === 'write';
    return forbidden ? about(refuse('refused', 'policy.readOnly', { tool: name }), { recovery: 'person' }) : ok(grant);
  }
  const how = policy.withheld.get(name);
  if (how) return refuse('capability_absent', 'policy.withheld', { tool: name, how });
  if (policy.delivery?.tool.name === name) return refuse('refused', 'policy.onlySuggestions', { tool: name });
  if (!policy.absent.has(name)) return refuse('capability_absent', 'policy.notListed', { tool: echo(name) });
  const values = { tool: name, reason: policy.absent.get(name) ?? '' };
  return { ...refuse('capability_absent', 'policy.listedAbsent', values), denied: { id: 'permission.absent', values } };
}

/** The strictest policy rule that holds for this input, if any does. One that cannot be evaluated refuses. */
export function permitInput(grant: Grant, input: unknown): Result<PolicyRule | undefined> {
  let strictest: PolicyRule | undefined;
  for (const rule of grant.rules) {
    const holds = rule.holds(input);
    if (holds === false) continue;
    const values = { tool: grant.tool.name, reason: rule.reason ?? rule.when };
    if (holds === undefined) return refuse('refused', 'policy.ruleFailed', values);
    if (rule.then === 'refuse') return refuse('refused', 'policy.ruleRefuses', values);
    if (strictest?.then !== 'high_risk') strictest = rule;
  }
  return ok(strictest);
}
