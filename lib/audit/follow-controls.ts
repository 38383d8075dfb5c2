import { and, eq, isNull } from 'drizzle-orm';
import { readWorkspace } from '@/lib/access/workspaces';
import { readCatalogue } from '@/lib/connectors/catalogue';
import { selectAllOpen } from '@/lib/harness/exposure';
import { sha256 } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import type { LogEvent } from '@/lib/log/events';
import type { Audit, Follower } from './follower';

type Kind = 'policy' | 'rules' | 'contract' | 'actor' | 'token' | 'halt' | 'stop' | 'tool' | 'exposure';

/** For each kind of thing, what stands of it now: a name or id, and the value that must agree. */
type Standing = Record<Kind, Map<string, string>>;

const SETTING_OF = { 'policy.applied': 'policy', 'rules.saved': 'rules', 'contract.saved': 'contract' } as const;

function emptyStanding(): Standing {
  return {
    policy: new Map(),
    rules: new Map(),
    contract: new Map(),
    actor: new Map(),
    token: new Map(),
    halt: new Map(),
    stop: new Map(),
    tool: new Map(),
    exposure: new Map(),
  };
}

function learn(standing: Standing, { type, data }: LogEvent): void {
  if (type === 'policy.applied' || type === 'rules.saved' || type === 'contract.saved') {
    standing[SETTING_OF[type]].set(String(data.version), data.digest).set('current', String(data.version));
  }
  if (type === 'actor.created' || type === 'actor.role_changed')
    standing.actor.set(data.name, `${data.id} ${data.role}`);
  if (type === 'actor.removed') standing.actor.delete(data.name);
  if (type === 'token.created') standing.token.set(data.id, data.name);
  if (type === 'token.revoked') standing.token.delete(data.id);
  if (type === 'halt.set') standing.halt.set(data.agent ?? '*', '');
  if (type === 'halt.lifted') standing.halt.delete(data.agent ?? '*');
  if (type === 'tool.accepted') standing.tool.set(`${data.tool} (accepted)`, data.digest);
  if (type === 'connector.listed') {
    for (const [tool, digest] of Object.entries(data.tools)) {
      if (digest === null) standing.tool.delete(tool);
      else standing.tool.set(tool, digest);
    }
  }
  if (type === 'agent.exposed') standing.exposure.set(data.agent, data.tool);
  if (type === 'agent.cleared') standing.exposure.delete(data.agent);
  if (type === 'stop.opened') standing.stop.set(data.id, data.reason);
  if (type === 'stop.cleared') standing.stop.delete(data.id);
}

async function readStanding({ from, workspaceId }: Audit): Promise<Standing> {
  const {
    db,
    t: { settings, actors, tokens, stops },
  } = from;
  const standing = emptyStanding();
  const { policyVersion, rulesVersion, contractVersion, halts } = await readWorkspace(from, workspaceId);
  standing.policy.set('current', String(policyVersion));
  standing.rules.set('current', String(rulesVersion));
  if (contractVersion > 0) standing.contract.set('current', String(contractVersion));
  for (const { agent } of halts) standing.halt.set(agent?.name ?? '*', '');
  for (const { kind, version, body } of await db.select().from(settings).where(eq(settings.workspaceId, workspaceId)))
    standing[kind].set(String(version), sha256(body));
  const present = and(eq(actors.workspaceId, workspaceId), isNull(actors.removedAt));
  for (const { name, id, role } of await db.select().from(actors).where(present))
    standing.actor.set(name, `${id} ${role}`);
  const live = await db
    .select({ id: tokens.id, name: actors.name })
    .from(tokens)
    .innerJoin(actors, eq(actors.id, tokens.actorId))
    .where(and(present, isNull(tokens.revokedAt)));
  for (const { id, name } of live) standing.token.set(id, name);
  const open = await db
    .select({ id: stops.id, reason: stops.reason })
    .from(stops)
    .where(and(eq(stops.workspaceId, workspaceId), isNull(stops.resolution)));
  for (const { id, reason } of open) standing.stop.set(id, reason);
  for (const [tool, { offered, accepted }] of await readCatalogue(from, workspaceId)) {
    if (offered) standing.tool.set(tool, offered.digest);
    if (accepted) standing.tool.set(`${tool} (accepted)`, accepted.digest);
  }
  for (const { actorName, tool } of await selectAllOpen(from, { workspaceId })) standing.exposure.set(actorName, tool);
  return standing;
}

/** What decides who may do what: the policy, the tools, the classification rules, roles, tokens, halts, exposures and open stops. */
export function followControls(audit: Audit): Follower {
  const logged = emptyStanding();
  return {
    name: 'settings',
    see: (event) => learn(logged, event),
    async finish() {
      const stored = await readStanding(audit);
      // A removed actor's tokens end with them.
      for (const [id, name] of logged.token) if (!logged.actor.has(name)) logged.token.delete(id);
      for (const kind of Object.keys(logged) as Kind[]) {
        for (const name of new Set([...logged[kind].keys(), ...stored[kind].keys()])) {
          if (logged[kind].get(name) !== stored[kind].get(name))
            audit.complain({ id: 'verify.controlDiffers', values: { kind, name: echo(name) } });
        }
      }
    },
  };
}
