import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '@/lib/storage/open';
import { startCluster } from './cluster';
import { createDatabase, TEMPLATE } from './databases';

/** Starts the server that all tests of one run share, with a migrated database for them to copy. */
export default async function setUp() {
  const cluster = await startCluster();
  process.env.COUNTERSIGN_TEST_DATABASE_URL = cluster.url;
  const folder = mkdtempSync(join(tmpdir(), 'countersign-'));
  try {
    await (await openStore(folder, (await createDatabase({ name: TEMPLATE })).url)).close();
  } catch (error) {
    await cluster.remove();
    throw error;
  } finally {
    rmSync(folder, { recursive: true });
  }
  return cluster.remove;
}
