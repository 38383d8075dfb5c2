import Database from 'better-sqlite3';
import { drizzle } from 'drizzle-orm/sqlite-proxy';
import type { Connection, Store } from '../store';
import { BUSY_LIMIT_MS, whenFree } from './busy';
import { migrate } from './migrate';
import { scrub } from './scrub';
import { executor, type Execute } from './statements';
import { tables } from './tables';
import { createWriteQueue } from './write-queue';

/** A checkpoint costs two fsyncs, and copies each page once however often it changed. SQLite's default is 1,000. */
const CHECKPOINT_PAGES = 8_000;

function connect(execute: Execute): Connection {
  return { db: drizzle(execute), t: tables };
}

/** A `throwAway` store is deleted after one job, so it need not wait for the disk. */
export async function openSqliteStore(
  file: string,
  migrationsFolder: string,
  { throwAway = false }: { throwAway?: boolean } = {},
): Promise<Store> {
  const writing = new Database(file, { timeout: BUSY_LIMIT_MS });
  // The write-ahead log's default can lose an acknowledged commit when the power fails.
  writing.pragma(throwAway ? 'synchronous = OFF' : 'synchronous = FULL');
  // Changing the journal mode does not wait for a lock, and two commands can start on a new file together.
  await whenFree(() => writing.pragma('journal_mode = WAL'));
  writing.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
  writing.pragma('foreign_keys = ON');
  // Savepoints would otherwise spill to a temporary file.
  writing.pragma('temp_store = MEMORY');
  migrate(writing, migrationsFolder);
  writing.pragma('busy_timeout = 0');
  const openReader = (): Database.Database => new Database(file, { readonly: true, timeout: BUSY_LIMIT_MS });
  const reading = openReader();

  const listeners = new Set<Parameters<Store['onCommit']>[0]>();
  const written = new Set<string>();
  const queue = createWriteQueue(writing, () => {
    listeners.forEach((listener) => listener(written));
    written.clear();
  });
  const write = executor(writing);
  const readApart = executor(reading);
  // Each commit empties every other connection's page cache. Between transactions the writer sees the same, and is warm.
  const read: Execute = (sql, ...rest) =>
    (!writing.inTransaction && sql.startsWith('select') ? write : readApart)(sql, ...rest);
  const writer = connect(write);

  return {
    reader: connect(read),
    write: (workspaceId, job) =>
      queue.add(() => {
        written.add(workspaceId);
        return job({ ...writer, workspaceId });
      }),
    async snapshot(job) {
      const connection = openReader();
      try {
        // A transaction takes its snapshot at its first read.
        connection.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
        return await job(connect(executor(connection)));
      } finally {
        connection.close();
      }
    },
    copyTo: async (copy) => void reading.prepare('VACUUM INTO ?').run(copy),
    scrub: () => scrub(writing),
    autocommit: connect((sql, ...rest) =>
      sql.startsWith('select') ? read(sql, ...rest) : queue.add(() => write(sql, ...rest)),
    ),
    onCommit(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async close() {
      await queue.drained();
      reading.close();
      writing.close();
    },
  };
}
