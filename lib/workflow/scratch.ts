import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openSqliteStore } from '@/db/sqlite/open';
import type { Core } from '@/lib/kernel/context';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { MIGRATIONS_FOLDER } from '@/lib/kernel/package-root';

/** Gives work an empty database and data folder of its own, and deletes both afterwards. */
export async function inScratch<T>(work: (scratch: Pick<Core, 'store' | 'dataDir'>) => Promise<T>): Promise<T> {
  const dataDir = await mkdtemp(join(tmpdir(), 'countersign-scratch-'));
  try {
    const store = await openSqliteStore(join(dataDir, DATA_FOLDER.database), MIGRATIONS_FOLDER, { throwAway: true });
    try {
      return await work({ store, dataDir });
    } finally {
      await store.close();
    }
  } finally {
    await rm(dataDir, { recursive: true, force: true, maxRetries: 3 });
  }
}
