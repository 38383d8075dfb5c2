import picomatch from 'picomatch';
import { parse } from 'yaml';
import { settingLoader } from '@/lib/access/workspaces';
import { digestOf } from '@/lib/kernel/digest';
import type { Tool } from '@/lib/kernel/tool';
import { compileCondition } from './conditions';
import { DEFAULT_PATHS, policySchema, type PolicyDocument, type PolicyRule, type ToolEntry } from './schema';

/** What the policy says of a tool that is there. */
export interface Grant {
  tool: Tool;
  tier: 'auto' | 'approval';
  approvals: number;
  expiresAfterMs: number;
  timeoutMs: number;
  paths: string[];
  reaches(path: string): boolean;
  rules: (PolicyRule & { holds(input: unknown): boolean | undefined })[];
  /** Changes when anything that a card rests on does. */
  digest: string;
}

export interface Policy {
  version: number;
  mode: PolicyDocument['mode'];
  grants: ReadonlyMap<string, Grant>;
  /** The tools that are listed as absent, each with the policy's reason. */
  absent: ReadonlyMap<string, string | undefined>;
  /** The tools that only people have. No mode takes them away. */
  forPeople: ReadonlyMap<string, Grant>;
}

function compileGrant({ mode, timeouts }: PolicyDocument, entry: ToolEntry, tier: Grant['tier'], tool: Tool): Grant {
  const { approvals, expiresAfter, timeout, rules, paths = DEFAULT_PATHS } = entry;
  const forbiddenByMode = mode === 'read_only' && tool.effect === 'write';
  // A pattern may only add paths: negation would turn "all but one" into an allowance.
  const matchers = paths.map((pattern) =>
    picomatch.makeRe(pattern, { dot: true, nonegate: true, noextglob: true, windows: false }),
  );
  return {
    tool,
    tier,
    approvals,
    expiresAfterMs: Math.ceil(expiresAfter),
    timeoutMs: timeout ?? timeouts[tool.timeout],
    paths,
    reaches: (path) => paths.includes(path) || matchers.some((matcher) => matcher.test(path)),
    rules: rules.map((rule) => ({ ...rule, holds: compileCondition(rule.when, tool) })),
    digest: digestOf({ tier, approvals, expiresAfter, timeout, rules, paths, forbiddenByMode }),
  };
}

/** Compiles a policy that has passed `checkPolicyText`. */
export function compilePolicy(yaml: string, version: number, tools: ReadonlyMap<string, Tool>): Policy {
  const document = policySchema.parse(parse(yaml));
  const grants = new Map<string, Grant>();
  const absent = new Map<string, string | undefined>();
  for (const [name, entry] of Object.entries(document.tools)) {
    const tool = tools.get(name);
    if (entry.tier === 'absent') absent.set(name, entry.reason);
    else if (tool) grants.set(name, compileGrant(document, entry, entry.tier, tool));
  }
  // Undoing a write takes as many approvals as making it, and reaches only what that write did.
  const undoing = policySchema.parse({
    tools: { undo: { tier: 'approval', approvals: document.tools.write_result?.approvals } },
  }).tools.undo as ToolEntry;
  const forPeople = new Map<string, Grant>();
  for (const tool of tools.values()) {
    if (tool.peopleOnly)
      forPeople.set(tool.name, compileGrant({ ...document, mode: 'confirm_writes' }, undoing, 'approval', tool));
  }
  return { version, mode: document.mode, grants, absent, forPeople };
}

export const loadPolicy = settingLoader('policy', (yaml, version, context) =>
  compilePolicy(yaml, version, context.tools),
);
