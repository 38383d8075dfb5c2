import type { Connection } from '@/db/store';
import { hasConnectors, readCatalogue } from '@/lib/connectors/catalogue';
import { connectorOf } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import type { Problem } from '@/lib/kernel/problem';
import { checkPolicyText, type PolicyProblem } from './check';
import { bindTool, listConnectorsOf, newlyNamed, versionsUnder } from './connector-tools';
import { currentPolicy } from './policy';
import type { PolicyDocument } from './schema';

/** Why there is no such tool, where a connector is the cause. */
function explainMissing({ connectors, workspaceId }: Context, name: string): Problem | undefined {
  const connector = connectorOf(name);
  if (connector === undefined) return undefined;
  const values = { tool: echo(name), connector: echo(connector) };
  if (!hasConnectors(workspaceId)) return { code: 'invalid_input', id: 'policy.noConnectorsHere', values };
  const all = connectors.all();
  if (!all.ok) return { code: 'invalid_input', id: 'policy.connectorsUnreadable', values };
  const status = all.value.get(connector)?.status();
  if (!status) return { code: 'invalid_input', id: 'policy.noSuchConnector', values };
  return status.why && { code: 'invalid_input', id: 'policy.connectorDown', values, cause: status.why };
}

/** Checks a draft against the tools as they are stored. It asks no connector, so it can run inside a transaction. */
export async function checkAsStored(
  from: Connection,
  context: Context,
  yaml: string,
  present: PolicyDocument,
): Promise<PolicyProblem[]> {
  const versions = versionsUnder(await readCatalogue(from, context.workspaceId), present);
  return checkPolicyText(yaml, context.tools, {
    names: [...versions.keys()],
    find(name, entry, document) {
      const version = versions.get(name);
      return version && bindTool(context, name, version, entry, document);
    },
    explainMissing: (name) => explainMissing(context, name),
  });
}

/** Everything that is wrong with a draft. The connectors whose tools it newly names are asked what they offer first. */
export async function checkDraft(context: Context, yaml: string): Promise<PolicyProblem[]> {
  const { document } = await currentPolicy(context);
  await listConnectorsOf(context, newlyNamed(yaml, document));
  return checkAsStored(context.store.reader, context, yaml, document);
}
