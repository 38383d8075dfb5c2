import picomatch from 'picomatch';
import { parse } from 'yaml';
import type { Connection } from '@/db/store';
import { readWorkspace, settingLoader } from '@/lib/access/workspaces';
import { readCatalogue, type Catalogue } from '@/lib/connectors/catalogue';
import { connectorOf } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import type { Card } from '@/lib/kernel/records';
import type { Tool } from '@/lib/kernel/tool';
import { compileCondition } from './conditions';
import { bindTool } from './connector-tools';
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
  document: PolicyDocument;
  /** The tools that agents can call. */
  grants: ReadonlyMap<string, Grant>;
  /** The connectors' tools that it names, and that are absent because they are no longer offered as they were accepted. */
  withheld: ReadonlyMap<string, 'changed' | 'gone'>;
  /** The tool that suggestions go to in place of the result file. Nothing else can call it. */
  delivery?: Grant;
  /** The tools that are listed as absent, each with the policy's reason. */
  absent: ReadonlyMap<string, string | undefined>;
  /** The tools that only people have. No mode takes them away. */
  forPeople: ReadonlyMap<string, Grant>;
}

function compileGrant(document: PolicyDocument, entry: ToolEntry, tier: Grant['tier'], tool: Tool): Grant {
  const { mode, timeouts, suggestions } = document;
  const { approvals, expiresAfter, timeout, rules, target, paths = tool.upstream ? [] : DEFAULT_PATHS } = entry;
  const mapping = suggestions?.tool === tool.name ? suggestions.input : undefined;
  const use = tool.upstream && { effect: tool.effect, target, mapping };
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
    digest: digestOf({ tier, approvals, expiresAfter, timeout, rules, paths, forbiddenByMode, use }),
  };
}

/** Compiles a policy that has passed `checkPolicyText`. */
export function compilePolicy(
  yaml: string,
  version: number,
  context: Pick<Context, 'tools' | 'connectors' | 'modelOf' | 'workspaceId'>,
  catalogue: Catalogue,
): Policy {
  const { tools } = context;
  const document = policySchema.parse(parse(yaml));
  const grants = new Map<string, Grant>();
  const absent = new Map<string, string | undefined>();
  const withheld = new Map<string, 'changed' | 'gone'>();
  for (const [name, entry] of Object.entries(document.tools)) {
    const { offered, accepted } = catalogue.get(name) ?? {};
    const isPinned = accepted && accepted.digest === offered?.digest;
    const tool = isPinned ? bindTool(context, name, accepted, entry, document) : tools.get(name);
    if (entry.tier === 'absent') absent.set(name, entry.reason);
    else if (tool) grants.set(name, compileGrant(document, entry, entry.tier, tool));
    else if (connectorOf(name)) withheld.set(name, offered ? 'changed' : 'gone');
  }
  for (const grant of context.modelOf(context.workspaceId) ? grants.values() : [])
    if (grant.tool.asksModel) grant.timeoutMs += document.timeouts.model;
  const delivery = document.suggestions && grants.get(document.suggestions.tool);
  if (delivery) grants.delete(delivery.tool.name);
  // Undoing a write takes as many approvals as making it, and reaches only what that write did.
  const undoing = policySchema.parse({
    tools: { undo: { tier: 'approval', approvals: document.tools.write_result?.approvals } },
  }).tools.undo as ToolEntry;
  const forPeople = new Map<string, Grant>();
  for (const tool of tools.values()) {
    if (tool.peopleOnly)
      forPeople.set(tool.name, compileGrant({ ...document, mode: 'confirm_writes' }, undoing, 'approval', tool));
  }
  return { version, mode: document.mode, document, grants, withheld, delivery, absent, forPeople };
}

export async function compileStored(
  yaml: string,
  version: number,
  context: Context,
  from: Connection,
): Promise<Policy> {
  return compilePolicy(yaml, version, context, await readCatalogue(from, context.workspaceId));
}

export const loadPolicy = settingLoader('policy', compileStored);

export async function currentPolicy(context: Context): Promise<Policy> {
  const { reader } = context.store;
  return loadPolicy(context, reader, await readWorkspace(reader, context.workspaceId));
}

/** What the policy says of a request: a person's rollback, a ticket's suggestion, or a direct call. */
export function grantFor(policy: Policy, request: Pick<Card, 'tool' | 'ticket' | 'undoes'>): Grant | undefined {
  const { tool, ticket, undoes } = request;
  if (undoes) return policy.forPeople.get(tool);
  const mapped = ticket && policy.document.suggestions?.tool;
  return mapped ? (mapped === tool ? policy.delivery : undefined) : policy.grants.get(tool);
}
