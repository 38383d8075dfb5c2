import { everyView, reachedIn, type Grant, type Policy } from './policy';
import { agentsNamedIn } from './tiers';
import type { Tier } from './schema';

/** A tool that at least one agent has. */
export interface ToolSummary extends Pick<Grant, 'paths' | 'approvals' | 'expiresAfterMs' | 'timeoutMs' | 'labels'> {
  name: string;
  effect: 'read' | 'write';
  connector?: string;
  /** For any agent that is not among `agents`. */
  tier: Tier;
  agents: { name: string; tier: Tier }[];
  rules: number;
  limits: number;
  totals: string[];
}

export interface PolicySummary {
  tools: ToolSummary[];
  withheld: { name: string; standing: 'changed' | 'gone' }[];
  /** No agent has these, by their tier or by a forbidden label. */
  absent: { name: string; reason?: string; label?: string }[];
}

export function summarisePolicy(policy: Policy): PolicySummary {
  const tiersIn = (view: Policy): Map<string, Tier> =>
    new Map(reachedIn(view).map(({ tool, tier }) => [tool.name, tier]));
  const usual = tiersIn(policy);
  const named = agentsNamedIn(policy.document).map((name) => ({ name, tiers: tiersIn(policy.forAgent(name)) }));
  const given = new Map<string, ToolSummary>();
  for (const grant of everyView(policy).flatMap(reachedIn)) {
    const { tool, paths, approvals, expiresAfterMs, timeoutMs, labels } = grant;
    if (given.has(tool.name)) continue;
    const tier = usual.get(tool.name) ?? 'absent';
    const agents = named.map(({ name, tiers }) => ({ name, tier: tiers.get(tool.name) ?? 'absent' }));
    given.set(tool.name, {
      name: tool.name,
      effect: tool.effect,
      connector: tool.upstream?.connector,
      tier,
      agents: agents.filter((agent) => agent.tier !== tier),
      paths: tool.effect === 'write' ? paths : [],
      approvals,
      expiresAfterMs,
      timeoutMs,
      labels,
      rules: grant.rules.length,
      limits: grant.limits.length,
      totals: grant.totals.map(({ name }) => name),
    });
  }
  const absent = [
    ...[...policy.absent].map(([name, reason]) => ({ name, reason })),
    ...[...policy.forbidden].map(([name, { label, reason }]) => ({ name, label, reason })),
  ];
  return {
    tools: [...given.values()],
    withheld: [...policy.withheld].map(([name, standing]) => ({ name, standing })),
    absent: absent.filter(({ name }) => !given.has(name) && !policy.withheld.has(name)),
  };
}
