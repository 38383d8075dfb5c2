import { OWN_TOOL_NAMES } from '@/lib/kernel/own-tools';
import { everyView, type Policy } from '@/lib/policy/policy';

/** One entry of a skill's `allowed-tools`, and what an agent that follows the skill really gets. */
export interface RequestedTool {
  asked: string;
  /** `own` is one of Countersign's own MCP tools, and `unlisted` a tool that the policy does not mention. */
  gets: 'auto' | 'approval' | 'own' | 'absent' | 'unlisted';
  /** Agents differ, and `gets` is the most that any of them gets. */
  varies: boolean;
}

const FROM_MOST: RequestedTool['gets'][] = ['own', 'auto', 'approval', 'absent', 'unlisted'];

/** Clients write `Bash(git:*)` for a narrowed tool, and `mcp__SERVER__TOOL` for one that an MCP server gives. */
function namesFor(asked: string): string[] {
  const name = asked.replace(/\(.*/s, '');
  return [name, name.replace(/^mcp__/, ''), name.replace(/^mcp__.+?__/, '')];
}

function standingOf(policy: Policy, name: string): RequestedTool['gets'] | undefined {
  const grant = policy.grants.get(name);
  if (grant) return policy.mode === 'read_only' && grant.tool.effect === 'write' ? 'absent' : grant.tier;
  if (policy.absent.has(name) || policy.forbidden.has(name) || policy.withheld.has(name)) return 'absent';
  return OWN_TOOL_NAMES.some((own) => own === name) ? 'own' : undefined;
}

/** This only informs a reviewer. Nothing that decides a call ever reads a skill. */
export function againstPolicy(policy: Policy, requested: string[]): RequestedTool[] {
  return requested.map((asked) => {
    const each = everyView(policy).map((view) => namesFor(asked).flatMap((name) => standingOf(view, name) ?? [])[0]);
    return { asked, gets: FROM_MOST.find((gets) => each.includes(gets)) ?? 'unlisted', varies: new Set(each).size > 1 };
  });
}
