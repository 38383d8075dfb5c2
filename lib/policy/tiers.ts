import { fold } from '@/lib/kernel/text';
import { TIERS, type PolicyDocument, type Tier, type ToolEntry } from './schema';

/** A name that is spelt another way still takes a tool from its agent, and never gives one. */
export function tierFor({ tier, agents = {} }: ToolEntry, agent: string | undefined): Tier {
  const named = agent === undefined ? undefined : Object.entries(agents).find(([name]) => fold(name) === fold(agent));
  if (!named) return tier;
  const [name, own] = named;
  return name === agent || TIERS.indexOf(own) > TIERS.indexOf(tier) ? own : tier;
}

/** Whether any agent has the tool. */
export function isGiven(entry: ToolEntry | undefined): boolean {
  return entry !== undefined && [entry.tier, ...Object.values(entry.agents ?? {})].some((tier) => tier !== 'absent');
}

/** The agents that the policy treats differently from the rest, as it spells them. */
export function agentsNamedIn({ tools, forbid }: PolicyDocument): string[] {
  const withTiers = Object.values(tools).flatMap(({ agents = {} }) => Object.keys(agents));
  return [...new Set([...withTiers, ...forbid.flatMap(({ except = [] }) => except)])];
}
