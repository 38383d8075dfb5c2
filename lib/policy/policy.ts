import { parse } from 'yaml';
import type { Connection } from '@/db/store';
import { readWorkspace, settingLoader } from '@/lib/access/workspaces';
import { readCatalogue, type Catalogue } from '@/lib/connectors/catalogue';
import { connectorOf } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import type { Card } from '@/lib/kernel/records';
import { fold } from '@/lib/kernel/text';
import type { Tool } from '@/lib/kernel/tool';
import { bindTool } from './connector-tools';
import { compileGrant, type Grant } from './grant';
import { bansOn, hasLabel, OUTWARD } from './labels';
import { policySchema, type Ban, type PolicyDocument, type ToolEntry } from './schema';
import { agentsNamedIn, isGiven, tierFor } from './tiers';
import { compileTotals, type Total } from './totals';

export type { Grant };

/** What differs from one agent to the next. */
interface Reach {
  /** The tools that it can call. */
  grants: ReadonlyMap<string, Grant>;
  /** The tool that suggestions go to in place of the result file. Nothing else can call it. */
  delivery?: Grant;
  /** The tools that are listed as absent, each with the policy's reason. */
  absent: ReadonlyMap<string, string | undefined>;
  /** The tools that it would have, but for a label that is forbidden. */
  forbidden: ReadonlyMap<string, Ban>;
}

/** The policy as one agent meets it. As it is loaded, that is any agent that it does not name. */
export interface Policy extends Reach {
  version: number;
  mode: PolicyDocument['mode'];
  document: PolicyDocument;
  /** The connectors' tools that it names, and that are absent because they are no longer offered as they were accepted. */
  withheld: ReadonlyMap<string, 'changed' | 'gone'>;
  /** The tools that only people have. No mode takes them away. */
  forPeople: ReadonlyMap<string, Grant>;
  /** By the tool whose calls add to them. */
  totals: ReadonlyMap<string, Total[]>;
  /** Whether any tool sends outward. If none does, it does not matter who has read untrusted content. */
  sendsOutward: boolean;
  forAgent(name: string): Policy;
}

type Setting = Pick<Context, 'tools' | 'connectors' | 'modelOf' | 'workspaceId'>;

export function documentOf(yaml: string): PolicyDocument {
  return policySchema.parse(parse(yaml));
}

function bindTools(
  document: PolicyDocument,
  context: Setting,
  catalogue: Catalogue,
): { bound: Map<string, Tool>; withheld: Policy['withheld'] } {
  const bound = new Map<string, Tool>();
  const withheld = new Map<string, 'changed' | 'gone'>();
  for (const [name, entry] of Object.entries(document.tools)) {
    if (!isGiven(entry)) continue;
    const { offered, accepted } = catalogue.get(name) ?? {};
    const isPinned = accepted && accepted.digest === offered?.digest;
    const tool = isPinned ? bindTool(context, name, accepted, entry, document) : context.tools.get(name);
    if (tool) bound.set(name, tool);
    else if (connectorOf(name)) withheld.set(name, offered ? 'changed' : 'gone');
  }
  return { bound, withheld };
}

function grantsForPeople(document: PolicyDocument, { tools }: Setting): Map<string, Grant> {
  // Undoing a write takes as many approvals as making it, and reaches only what that write did.
  const entry = policySchema.parse({
    tools: { undo: { tier: 'approval', approvals: document.tools.write_result?.approvals } },
  }).tools.undo as ToolEntry;
  const forPeople = new Map<string, Grant>();
  for (const tool of tools.values()) {
    if (tool.peopleOnly)
      forPeople.set(
        tool.name,
        compileGrant({ ...document, mode: 'confirm_writes' }, { tool, entry, tier: 'approval' }),
      );
  }
  return forPeople;
}

/** Compiles a policy that has passed `checkPolicyText`. */
export function compilePolicy(yaml: string, version: number, context: Setting, catalogue: Catalogue): Policy {
  const document = documentOf(yaml);
  const { bound, withheld } = bindTools(document, context, catalogue);
  const totals = compileTotals(document);
  const modelMs = context.modelOf(context.workspaceId) ? document.timeouts.model : 0;
  const compiled = new Map<string, Grant>();

  /** Agents that have a tool on the same terms share its grant. */
  function grantOf(tool: Tool, entry: ToolEntry, tier: Grant['tier'], bans: Ban[]): Grant {
    const key = [tool.name, tier, ...bans.map((ban) => document.forbid.indexOf(ban))].join(' ');
    let grant = compiled.get(key);
    if (!grant) {
      compiled.set(key, (grant = compileGrant(document, { tool, entry, tier, bans, totals: totals.get(tool.name) })));
      if (tool.asksModel) grant.timeoutMs += modelMs;
    }
    return grant;
  }

  function reachOf(agent?: string): Reach {
    const grants = new Map<string, Grant>();
    const absent = new Map<string, string | undefined>();
    const forbidden = new Map<string, Ban>();
    for (const [name, entry] of Object.entries(document.tools)) {
      const tier = tierFor(entry, agent);
      const tool = bound.get(name);
      const bans = bansOn(document, name, entry, agent);
      const outright = bans.find(({ when }) => when === undefined);
      if (tier === 'absent') absent.set(name, entry.reason);
      else if (outright) forbidden.set(name, outright);
      else if (tool) grants.set(name, grantOf(tool, entry, tier, bans));
    }
    const delivery = document.suggestions && grants.get(document.suggestions.tool);
    if (delivery) grants.delete(delivery.tool.name);
    return { grants, delivery, absent, forbidden };
  }

  const named = new Set(agentsNamedIn(document).map(fold));
  const byAgent = new Map<string, Policy>();
  const policy: Policy = {
    ...reachOf(),
    version,
    mode: document.mode,
    document,
    withheld,
    forPeople: grantsForPeople(document, context),
    totals,
    sendsOutward: Object.entries(document.tools).some(([name, entry]) => hasLabel(name, entry, OUTWARD)),
    forAgent(name) {
      if (named.size === 0 || !named.has(fold(name))) return policy;
      const own = byAgent.get(name) ?? { ...policy, ...reachOf(name) };
      byAgent.set(name, own);
      return own;
    },
  };
  return policy;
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

/** The policy as the caller meets it. */
export async function ownPolicy(context: Context): Promise<Policy> {
  return (await currentPolicy(context)).forAgent(context.actor.name);
}

/** The policy for any agent, then for each that it names. */
export function everyView(policy: Policy): Policy[] {
  return [policy, ...agentsNamedIn(policy.document).map(policy.forAgent)];
}

/** Every tool that one agent can cause to run. */
export function reachedIn({ grants, delivery }: Policy): Grant[] {
  return [...grants.values(), ...(delivery ? [delivery] : [])];
}

/** What the policy says of a request: a person's rollback, a ticket's suggestion, or a direct call. */
export function grantFor(policy: Policy, request: Pick<Card, 'tool' | 'ticket' | 'undoes'>): Grant | undefined {
  const { tool, ticket, undoes } = request;
  if (undoes) return policy.forPeople.get(tool);
  const mapped = ticket && policy.document.suggestions?.tool;
  return mapped ? (mapped === tool ? policy.delivery : undefined) : policy.grants.get(tool);
}
