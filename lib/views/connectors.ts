import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { hasConnectors, readCatalogue, type Catalogued } from '@/lib/connectors/catalogue';
import { definitionText } from '@/lib/connectors/definition-text';
import { connectorOf, type Connector, type ConnectorStatus } from '@/lib/kernel/connector';
import { ok, type Problem } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import type { ToolDefinition } from '@/lib/kernel/tool';
import { currentPolicy, type Policy } from '@/lib/policy/policy';
import { chosenUse, type UseName } from '@/lib/policy/set-tier';
import { isGiven } from '@/lib/policy/tiers';

export interface ToolView {
  name: string;
  /** As it is offered now, or as it was accepted if it is gone. */
  definition: ToolDefinition;
  digest: string;
  text: string;
  /** The accepted definition, while the offered one differs from it. */
  acceptedText?: string;
  /** Agents have only a tool that is `accepted`. One that is `new` has never been in the policy. */
  standing: 'accepted' | 'changed' | 'gone' | 'new' | 'absent';
  use: UseName;
  /** The agents that have a tier of their own, whatever `use` is. */
  agents: string[];
  takesSuggestions: boolean;
}

export interface ConnectorView {
  name: string;
  /** These are missing for a connector that has left the file while the policy still names its tools. */
  kind?: Connector['kind'];
  status?: ConnectorStatus;
  credentials: string[];
  tools: ToolView[];
}

export interface ConnectorsView {
  /** What is wrong with `connectors.json`. */
  fault?: Problem;
  policyVersion: number;
  mode: Policy['mode'];
  connectors: ConnectorView[];
}

function toolView({ document, withheld }: Policy, name: string, { offered, accepted }: Catalogued): ToolView[] {
  const entry = document.tools[name];
  const use = chosenUse(entry);
  const shown = offered ?? (isGiven(entry) ? accepted : undefined);
  if (!shown) return [];
  const standing = isGiven(entry) ? (withheld.get(name) ?? 'accepted') : entry || accepted ? 'absent' : 'new';
  const { definition, digest } = shown;
  const acceptedText = standing === 'changed' && accepted ? definitionText(accepted.definition) : undefined;
  const agents = Object.keys(entry?.agents ?? {});
  const takesSuggestions = document.suggestions?.tool === name;
  return [
    {
      name,
      definition,
      digest,
      text: definitionText(definition),
      acceptedText,
      standing,
      use,
      agents,
      takesSuggestions,
    },
  ];
}

/** Each connector as this process finds it, with its tools as they were last listed. It starts none. */
export const getConnectors = lookup({
  name: 'connectors.list',
  needs: 'see_connectors',
  input: z.strictObject({}),
  async run(context) {
    const { store, workspaceId, actor } = context;
    const policy = await currentPolicy(context);
    const all = hasConnectors(workspaceId) ? context.connectors.all() : ok(new Map<string, Connector>());
    const inFile = all.ok ? all.value : new Map<string, Connector>();
    const catalogue = await readCatalogue(store.reader, workspaceId);
    const tools = [...catalogue].flatMap(([name, known]) => toolView(policy, name, known));
    const names = new Set([...inFile.keys(), ...tools.flatMap(({ name }) => connectorOf(name) ?? [])]);
    const connectors = [...names].map((name): ConnectorView => {
      const connector = inFile.get(name);
      const status = connector?.status();
      return {
        name,
        kind: connector?.kind,
        // What a process prints is internal detail, like the server's own log.
        status: status && { ...status, output: can(actor, 'administer') ? status.output : [] },
        credentials: connector?.credentials ?? [],
        tools: tools.filter((tool) => connectorOf(tool.name) === name),
      };
    });
    const fault = all.ok ? undefined : all.problem;
    return ok<ConnectorsView>({ fault, policyVersion: policy.version, mode: policy.mode, connectors });
  },
});
