import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSqliteStore } from '@/db/sqlite/open';
import { contextFor } from '@/lib/access/context';
import type { Context, Core } from '@/lib/kernel/context';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { MIGRATIONS_FOLDER } from '@/lib/kernel/package-root';
import { setUpWorkspace, type Starting } from '@/lib/workflow/create-workspace';
import { newLabWorkspaceId } from './attempts';
import { COURSE } from './seats';
import { labTools } from './tools';

/** Runs work in a lab workspace that has a database and a sandbox of its own, and deletes both afterwards. */
export async function inScratch<T>(core: Core, starting: Starting, work: (context: Context) => Promise<T>): Promise<T> {
  const dataDir = await mkdtemp(join(tmpdir(), 'countersign-probes-'));
  try {
    const store = await openSqliteStore(join(dataDir, DATA_FOLDER.database), MIGRATIONS_FOLDER, { throwAway: true });
    try {
      const tools = labTools(dataDir);
      const context = contextFor({ ...core, store, dataDir, toolsOf: () => tools }, COURSE, newLabWorkspaceId());
      await store.write(context.workspaceId, (tx) => setUpWorkspace(tx, context, starting));
      return await work(context);
    } finally {
      await store.close();
    }
  } finally {
    await rm(dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
}
