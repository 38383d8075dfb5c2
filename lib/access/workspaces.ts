import { and, eq } from 'drizzle-orm';
import { inserter, param, preparedOne, updater } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Store, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';

export type Workspace = Row<'workspaces'>;
type SettingKind = Row<'settings'>['kind'];

const VERSION_COLUMN = { policy: 'policyVersion', rules: 'rulesVersion', contract: 'contractVersion' } as const;

const selectWorkspace = preparedOne((db, { workspaces }) =>
  db
    .select()
    .from(workspaces)
    .where(eq(workspaces.id, param('id'))),
);
const selectSetting = preparedOne((db, { settings }) =>
  db
    .select()
    .from(settings)
    .where(
      and(
        eq(settings.workspaceId, param('id')),
        eq(settings.kind, param('kind')),
        eq(settings.version, param('version')),
      ),
    ),
);
const insertSetting = inserter('settings');
const updateVersions = updater('workspaces', ['policyVersion', 'rulesVersion', 'contractVersion']);

export const insertWorkspace = inserter('workspaces');

export function findWorkspace(from: Connection, id: string): Promise<Workspace | undefined> {
  return selectWorkspace(from, { id });
}

/** Read on each request, because another process may have changed it. */
export async function readWorkspace(from: Connection, id: string): Promise<Workspace> {
  const workspace = await findWorkspace(from, id);
  if (!workspace) throw new Error(`There is no workspace ${id}.`);
  return workspace;
}

export async function readSetting(from: Connection, workspace: Workspace, kind: SettingKind): Promise<Row<'settings'>> {
  const version = workspace[VERSION_COLUMN[kind]];
  const setting = await selectSetting(from, { id: workspace.id, kind, version });
  if (!setting) throw new Error(`Workspace ${workspace.id} has lost version ${version} of its ${kind}.`);
  return setting;
}

/** Stores the next version of a setting and makes it current. The caller logs it. */
export async function saveSetting(tx: Transaction, context: Context, kind: SettingKind, body: string): Promise<number> {
  const workspace = await readWorkspace(tx, tx.workspaceId);
  const version = workspace[VERSION_COLUMN[kind]] + 1;
  await insertSetting(tx, {
    workspaceId: workspace.id,
    kind,
    version,
    body,
    authorName: context.actor.name,
    createdAt: context.now(),
  });
  await updateVersions(tx, { ...workspace, [VERSION_COLUMN[kind]]: version });
  return version;
}

export type SettingLoader<T> = (context: Context, from: Connection, workspace: Workspace) => Promise<T>;

/**
 * Loads a workspace's current setting in compiled form. A committed version never changes, so it is compiled once.
 * A policy also rests on the definitions of the connectors' tools.
 */
export function settingLoader<T>(
  kind: SettingKind,
  compile: (body: string, version: number, context: Context, from: Connection) => T | Promise<T>,
): SettingLoader<T> {
  const caches = new WeakMap<Store, Map<string, { version: number; toolsVersion: number; compiled: T }>>();
  return async (context, from, workspace) => {
    const cache = caches.getOrInsertComputed(context.store, () => new Map());
    const cached = cache.get(workspace.id);
    const toolsVersion = kind === 'policy' ? workspace.toolsVersion : 0;
    if (cached?.version === workspace[VERSION_COLUMN[kind]] && cached.toolsVersion === toolsVersion)
      return cached.compiled;
    const { body, version } = await readSetting(from, workspace, kind);
    const compiled = await compile(body, version, context, from);
    // What a transaction reads may yet be rolled back.
    if (from === context.store.reader) cache.set(workspace.id, { version, toolsVersion, compiled });
    return compiled;
  };
}
