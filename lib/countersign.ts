import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pino, type Logger } from 'pino';
import { openSqliteStore } from '@/db/sqlite/open';
import { contextFor } from './access/context';
import * as access from './access/verbs';
import { findWorkspace, insertWorkspace } from './access/workspaces';
import { DEFAULT_WORKSPACE, HARNESS, type Core } from './kernel/context';
import { PACKAGE_ROOT } from './kernel/package-root';
import { record } from './log/append';

/** Everything that a way in may call. */
export const verbs = {
  ...access,
};

export type Verbs = typeof verbs;

export interface CoreSettings {
  dataDir: string;
  now?: () => number;
  logger?: Logger;
}

const STANDARD_ERROR = 2;

/** Opens the data folder, creating and migrating it if need be. */
export async function openCore(settings: CoreSettings): Promise<Core> {
  const { dataDir, now = Date.now, logger = pino(pino.destination({ dest: STANDARD_ERROR, sync: true })) } = settings;
  // Tickets, sign-in sessions and results live here, so other accounts on the machine are kept out.
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const store = await openSqliteStore(join(dataDir, 'countersign.db'), join(PACKAGE_ROOT, 'db/migrations/sqlite'));
  const core: Core = { store, now, logger, dataDir, tools: new Map() };
  await store.write(DEFAULT_WORKSPACE, async (tx) => {
    if (await findWorkspace(tx, DEFAULT_WORKSPACE)) return;
    await insertWorkspace(tx, {
      id: DEFAULT_WORKSPACE,
      policyVersion: 0,
      rulesVersion: 0,
      halts: [],
      createdAt: now(),
    });
    await record(tx, contextFor(core, HARNESS), { type: 'workspace.created', data: {} });
  });
  return core;
}
