import { z } from 'zod';
import { hasConnectors } from '@/lib/connectors/catalogue';
import type { Connector } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import { ok, type Result } from '@/lib/kernel/problem';
import { currentPolicy, reachedIn, type Grant, type Policy } from './policy';
import { readMembers } from './members';
import { durationText, limitSchema, policySchema } from './schema';
import { agentsNamedIn } from './tiers';
import { sumFor } from './totals';

// It holds no time, version or id, and every list is sorted, so two copies differ only where what agents can reach does.

const capabilitySchema = z.strictObject({
  name: z.string(),
  effect: z.enum(['read', 'write']),
  labels: z.array(z.string()),
  tier: z.enum(['auto', 'approval']),
  approvals: z.int().describe('How many different people approve a card.'),
  expiresAfter: z.string(),
  scope: z.strictObject({
    paths: z.array(z.string()).optional(),
    connector: z.string().optional(),
    target: z.array(z.string()).optional(),
    suggestionsOnly: z.literal(true).optional(),
  }),
  limits: z.record(z.string(), limitSchema),
  rules: z.array(z.strictObject({ when: z.string(), then: z.string(), approvals: z.int().optional() })),
  totals: z.array(
    z.strictObject({
      name: z.string(),
      sum: z.string().optional(),
      max: z.number(),
      per: z.string(),
      then: z.string(),
    }),
  ),
  credentials: z.array(z.string()).describe('The names of the variables and headers that its connector is given.'),
  definition: z.string().optional().describe('The digest of the accepted definition of a connector’s tool.'),
});

export const manifestAnswer = z.strictObject({
  mode: policySchema.shape.mode.unwrap(),
  agents: z.array(z.strictObject({ name: z.string(), tools: z.array(capabilitySchema) })),
  others: z
    .array(capabilitySchema)
    .describe('What a new agent would reach, as do an admin’s calls and a person’s runs.'),
});

export type Capability = z.output<typeof capabilitySchema>;
export type Manifest = z.output<typeof manifestAnswer>;

function byName<Named extends { name: string }>(items: Named[]): Named[] {
  return items.sort((a, b) => (a.name < b.name ? -1 : 1));
}

function scopeOf({ document, delivery }: Policy, grant: Grant): Capability['scope'] {
  const { name, effect, upstream } = grant.tool;
  if (!upstream) return effect === 'write' ? { paths: grant.paths.toSorted() } : {};
  const suggestionsOnly = grant === delivery || undefined;
  return { connector: upstream.connector, target: document.tools[name]?.target, suggestionsOnly };
}

function capabilitiesIn(view: Policy, connectors: ReadonlyMap<string, Connector>): Capability[] {
  const usable = reachedIn(view).filter(({ tool }) => view.mode !== 'read_only' || tool.effect === 'read');
  const capabilities = usable.map((grant): Capability => {
    const { tool, labels, tier, approvals, expiresAfterMs, limits, rules, totals } = grant;
    return {
      name: tool.name,
      effect: tool.effect,
      labels: labels.toSorted(),
      tier,
      approvals,
      expiresAfter: durationText(expiresAfterMs),
      scope: scopeOf(view, grant),
      limits: Object.fromEntries(limits),
      rules: rules.map(({ when, then, approvals }) => ({ when, then, approvals })),
      totals: byName(
        totals.map(({ name, entry }) => {
          const { sum, max, per, then } = entry;
          return { name, sum: sum && sumFor(entry, tool.name), max, per: durationText(per), then };
        }),
      ),
      credentials: connectors.get(tool.upstream?.connector ?? '')?.credentials.toSorted() ?? [],
      definition: tool.upstream?.digest,
    };
  });
  return byName(capabilities);
}

/** Made from the same grants that decide each call. */
export async function generateManifest(context: Context): Promise<Result<Manifest>> {
  const policy = await currentPolicy(context);
  const names = new Set([...(await readMembers(context)).agents, ...agentsNamedIn(policy.document)]);
  const views = [policy, ...[...names].map(policy.forAgent)];
  const needsFile = hasConnectors(context.workspaceId) && views.flatMap(reachedIn).some(({ tool }) => tool.upstream);
  const connectors = needsFile ? context.connectors.all() : ok(new Map<string, Connector>());
  if (!connectors.ok) return connectors;
  const agents = [...names].map((name) => ({ name, tools: capabilitiesIn(policy.forAgent(name), connectors.value) }));
  return ok({ mode: policy.mode, agents: byName(agents), others: capabilitiesIn(policy, connectors.value) });
}
