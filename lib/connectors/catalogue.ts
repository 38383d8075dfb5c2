import { asc, eq, sql } from 'drizzle-orm';
import { param, prepared, preparedOne } from '@/db/query';
import type { Connection, Transaction } from '@/db/store';
import type { Version } from '@/lib/kernel/connector';
import { DEFAULT_WORKSPACE, type Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import type { ToolDefinition } from '@/lib/kernel/tool';
import { record } from '@/lib/log/append';

/** What is known of one connector tool: how it was last offered, and what an admin accepted. */
export interface Catalogued {
  offered?: Version;
  accepted?: Version;
}

/** By the tools' full names. */
export type Catalogue = ReadonlyMap<string, Catalogued>;

const selectTools = prepared((db, { connectorTools: tools, toolDefinitions: definitions }) =>
  db
    .select({ name: tools.name, offered: tools.offered, digest: tools.acceptedDigest, accepted: definitions.body })
    .from(tools)
    .leftJoin(definitions, eq(definitions.digest, tools.acceptedDigest))
    .where(eq(tools.workspaceId, param('workspaceId')))
    .orderBy(asc(tools.name)),
);
const selectDefinition = preparedOne((db, { toolDefinitions: definitions }) =>
  db
    .select()
    .from(definitions)
    .where(eq(definitions.digest, param('digest'))),
);

function versionOf(body: string): Version {
  return { definition: JSON.parse(body) as ToolDefinition, body, digest: sha256(body) };
}

/** Connectors reach real systems with real credentials, so a lab's workspaces never have any. */
export function hasConnectors(workspaceId: string): boolean {
  return workspaceId === DEFAULT_WORKSPACE;
}

export async function readCatalogue(from: Connection, workspaceId: string): Promise<Catalogue> {
  const rows = hasConnectors(workspaceId) ? await selectTools(from, { workspaceId }) : [];
  return new Map(
    rows.map(({ name, offered, digest, accepted }) => [
      name,
      {
        offered: offered === null ? undefined : versionOf(offered),
        accepted: accepted !== null && sha256(accepted) === digest ? versionOf(accepted) : undefined,
      },
    ]),
  );
}

/** The definition that a card was made from, whatever has become of its tool since. */
export async function findDefinition(from: Connection, digest: string): Promise<ToolDefinition | undefined> {
  const body = (await selectDefinition(from, { digest }))?.body;
  return body !== undefined && sha256(body) === digest ? versionOf(body).definition : undefined;
}

/** Each process compiles the policy anew when it sees `toolsVersion` move. */
async function change(
  { db, t: { connectorTools: tools, workspaces }, workspaceId }: Transaction,
  name: string,
  set: { offered: string | null } | { acceptedDigest: string },
): Promise<void> {
  await db
    .insert(tools)
    .values({ workspaceId, name, ...set })
    .onConflictDoUpdate({ target: [tools.workspaceId, tools.name], set });
  await db
    .update(workspaces)
    .set({ toolsVersion: sql`${workspaces.toolsVersion} + 1` })
    .where(eq(workspaces.id, workspaceId));
}

/** The caller logs it. */
export function storeOffered(tx: Transaction, name: string, offered: Version | undefined): Promise<void> {
  return change(tx, name, { offered: offered?.body ?? null });
}

/** Accepts a tool as it is offered now. */
export async function pin(tx: Transaction, context: Context, tool: string, known: Catalogued): Promise<void> {
  const { offered, accepted } = known;
  if (!offered || offered.digest === accepted?.digest) return;
  const { digest, body } = offered;
  await tx.db.insert(tx.t.toolDefinitions).values({ digest, body }).onConflictDoNothing();
  await change(tx, tool, { acceptedDigest: digest });
  await record(tx, context, { type: 'tool.accepted', data: { tool, digest, replaces: accepted?.digest } });
}
