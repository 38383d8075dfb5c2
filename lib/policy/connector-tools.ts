import { parse } from 'yaml';
import { hasConnectors, type Catalogue } from '@/lib/connectors/catalogue';
import { connectorTool } from '@/lib/connectors/tool';
import { connectorOf, type Version } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import type { Tool } from '@/lib/kernel/tool';
import { policySchema, type PolicyDocument, type ToolEntry } from './schema';
import { isGiven } from './tiers';

/** A connector's tool writes unless the policy says that it reads. */
export function bindTool(
  { connectors }: Pick<Context, 'connectors'>,
  name: string,
  version: Version,
  { effect = 'write', timeout, target = [] }: ToolEntry,
  { timeouts }: PolicyDocument,
): Tool {
  const timeoutMs = timeout ?? timeouts[effect === 'read' ? 'skill' : 'write'];
  return connectorTool(connectors, name, version, { effect, timeoutMs, target });
}

function namedIn({ tools }: PolicyDocument): string[] {
  return Object.keys(tools).filter((name) => connectorOf(name) && isGiven(tools[name]));
}

/** The connectors' tools that a draft gives agents and the present policy does not. Applying the draft pins these. */
export function newlyNamed(draft: string, present: PolicyDocument): string[] {
  try {
    const before = namedIn(present);
    return namedIn(policySchema.parse(parse(draft, { logLevel: 'error' }))).filter((name) => !before.includes(name));
  } catch {
    // The check says what is wrong with it.
    return [];
  }
}

/** Asks the connectors of these tools what they offer now, and starts no other. */
export async function listConnectorsOf({ connectors, workspaceId }: Context, tools: string[]): Promise<void> {
  const all = tools.length > 0 && hasConnectors(workspaceId) ? connectors.all() : undefined;
  if (!all?.ok) return;
  const names = new Set(tools.map(connectorOf));
  await Promise.all([...all.value.values()].filter(({ name }) => names.has(name)).map((connector) => connector.list()));
}

/**
 * The definition that each tool would have under a draft. One that is named already keeps what was accepted, so an
 * upstream that changes or goes down cannot stand in the way of an edit.
 */
export function versionsUnder(catalogue: Catalogue, present: PolicyDocument): Map<string, Version> {
  const versions = new Map<string, Version>();
  const kept = namedIn(present);
  for (const [name, { offered, accepted }] of catalogue) {
    const version = kept.includes(name) ? accepted : offered;
    if (version) versions.set(name, version);
  }
  return versions;
}
