import { echo } from '@/lib/kernel/parse';
import { about, ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { PinnedTicket } from '@/lib/kernel/records';
import { breachOf } from './argument-limits';
import type { CompiledRule } from './grant';
import { grantFor, type Grant, type Policy } from './policy';
import type { ArgumentLimit } from './schema';
import type { Total } from './totals';

/** Whether the tool is there at all (`capability_absent` if not), and whether the mode lets it be used (`refused`). */
export function permitTool(policy: Policy, name: string, ticket?: PinnedTicket): Result<Grant> {
  const grant = grantFor(policy, { tool: name, ticket });
  if (grant) {
    const forbidden = policy.mode === 'read_only' && grant.tool.effect === 'write';
    return forbidden ? about(refuse('refused', 'policy.readOnly', { tool: name }), { recovery: 'person' }) : ok(grant);
  }
  if (policy.absent.has(name)) {
    const values = { tool: name, reason: policy.absent.get(name) ?? '' };
    const denied = { id: 'permission.absent', values } as const;
    return { ...refuse('capability_absent', 'policy.listedAbsent', values), denied };
  }
  const ban = policy.forbidden.get(name);
  if (ban) {
    const values = { tool: name, label: ban.label, reason: ban.reason ?? '' };
    const denied = { id: 'permission.forbidden', values } as const;
    return { ...refuse('capability_absent', 'policy.labelForbidden', values), denied };
  }
  const how = policy.withheld.get(name);
  if (how) return refuse('capability_absent', 'policy.withheld', { tool: name, how });
  if (policy.delivery?.tool.name === name) return refuse('refused', 'policy.onlySuggestions', { tool: name });
  return refuse('capability_absent', 'policy.notListed', { tool: echo(name) });
}

/** What one call adds to one running total. */
export interface Charge {
  total: Total;
  units: number;
}

/** What the policy makes of an input that it does not refuse. */
export interface Ruling {
  /** The strictest policy rule that holds, if any does. */
  rule?: CompiledRule;
  approvals: number;
  charges: Charge[];
}

/** With the place in the policy file of what refused. */
export type InputRefusal = Refusal & { at: (string | number)[] };

function refuseBreach(tool: string, argument: string, limit: ArgumentLimit, input: unknown): InputRefusal | undefined {
  const breach = breachOf(limit, input, argument);
  if (!breach) return undefined;
  const bound = breach === 'missing' || breach === 'noneOf' ? '' : echo([limit[breach]].flat().join(', '), 300);
  const values = { tool, field: `input.${argument}`, breach, bound };
  return { ...refuse('refused', 'policy.pastLimit', values), at: ['tools', tool, 'limits', argument] };
}

export function chargesOf({ tool, totals }: Grant, input: unknown): { ok: true; value: Charge[] } | InputRefusal {
  const charges: Charge[] = [];
  for (const total of totals) {
    const units = total.unitsOf(input);
    const values = { tool: tool.name, total: total.name };
    if (units === undefined) return { ...refuse('refused', 'policy.noAmount', values), at: ['totals', total.name] };
    charges.push({ total, units });
  }
  return ok(charges);
}

/**
 * Holds an input to the tool's limits and rules, and works out what it adds to each total. Whatever cannot be evaluated
 * refuses. With `tally`, every rule is tried even after a refusal, and it hears of each that does not answer false.
 */
export function permitInput(
  grant: Grant,
  input: unknown,
  tally?: (rule: CompiledRule, evaluated: boolean) => void,
): { ok: true; value: Ruling } | InputRefusal {
  const { limits, rules } = grant;
  const tool = grant.tool.name;
  let refusal: InputRefusal | undefined;
  for (const [argument, limit] of limits) refusal ??= refuseBreach(tool, argument, limit, input);
  let { approvals } = grant;
  let strictest: CompiledRule | undefined;
  for (const rule of rules) {
    if (refusal && !tally) return refusal;
    const holds = rule.holds(input);
    if (holds === false) continue;
    tally?.(rule, holds !== undefined);
    if (holds === undefined || rule.then === 'refuse') {
      const values = { tool, reason: rule.reason ?? rule.when };
      refusal ??= { ...refuse('refused', holds ? 'policy.ruleRefuses' : 'policy.ruleFailed', values), at: rule.at };
    } else if (strictest?.then !== 'high_risk') strictest = rule;
    approvals = Math.max(approvals, rule.approvals ?? 1);
  }
  const charges = refusal ?? chargesOf(grant, input);
  return charges.ok ? ok({ rule: strictest, approvals, charges: charges.value }) : charges;
}
