import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import type { Database } from 'better-sqlite3';
import { BUSY_LIMIT_MS } from '../patience';

const READERS_LIMIT_MS = 10_000;

// It takes as long as copying the file, so it runs in a thread of its own: reading goes on, and writes wait their turn.
const REBUILD = `
  import('node:worker_threads').then(async ({ workerData: { driver, file, timeout } }) => {
    const { default: Database } = await import(driver);
    const connection = new Database(file, { timeout });
    connection.exec("PRAGMA synchronous = FULL; INSERT INTO search_index (search_index) VALUES ('optimize'); VACUUM").close();
  });
`;

/**
 * Rebuilds the file, because even with `secure_delete` a row that has moved between pages leaves copies behind.
 * The search index is merged first, because until then it only marks a word as deleted.
 * Then it empties the write-ahead log, which has to wait for every open snapshot.
 */
export async function scrub(connection: Database): Promise<boolean> {
  const driver = pathToFileURL(createRequire(import.meta.url).resolve('better-sqlite3')).href;
  await once(
    new Worker(REBUILD, {
      eval: true,
      execArgv: [],
      workerData: { driver, file: connection.name, timeout: BUSY_LIMIT_MS },
    }),
    'exit',
  );
  const deadline = performance.now() + READERS_LIMIT_MS;
  while (performance.now() < deadline) {
    // A timer never fires inside one of the queue's transactions.
    await sleep(10);
    const [result] = connection.pragma('wal_checkpoint(TRUNCATE)') as { busy: number }[];
    if (result?.busy === 0) return true;
  }
  return false;
}
