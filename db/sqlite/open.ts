import Database from 'better-sqlite3';
import { ANY_WORKSPACE, trackCommits } from '../commits';
import { BUSY_LIMIT_MS } from '../patience';
import type { CommitListener, Connection, Run, Store } from '../store';
import { createWriteQueue } from '../write-queue';
import { migrate } from './migrate';
import { scrub } from './scrub';
import { connect, runner } from './statements';
import { isBusy, sqliteWriter, whenFree } from './writer';

/** A checkpoint costs two fsyncs, and copies each page once however often it changed. SQLite's default is 1,000. */
const CHECKPOINT_PAGES = 8_000;

/** How soon a commit by another process, such as the command line, is noticed. */
const POLL_MS = 40;

/** `data_version` changes only when another connection has committed. */
function watchOthers(connection: Database.Database, announce: CommitListener): () => void {
  const statement = connection.prepare('PRAGMA data_version').pluck();
  const version = (): unknown => {
    try {
      return statement.get();
    } catch {
      // The file is locked or closed. The next look will tell.
      return undefined;
    }
  };
  let seen = version();
  const timer = setInterval(() => {
    const now = version();
    if (now === undefined || now === seen) return;
    seen = now;
    announce(ANY_WORKSPACE);
  }, POLL_MS).unref();
  return () => clearInterval(timer);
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

  const commits = trackCommits((announce) => watchOthers(writing, announce));
  const queue = createWriteQueue(sqliteWriter(writing), commits.announce);
  const write = runner(writing);
  const readApart = runner(reading);
  // Each commit empties every other connection's page cache. Between transactions the writer sees the same, and is warm.
  const read: Run = (sql, parameters) =>
    (!writing.inTransaction && sql.startsWith('select') ? write : readApart)(sql, parameters);
  const { engine, db, t, run } = connect(write);

  return {
    node: String(process.pid),
    isAnotherLiveNode: async () => false,
    reader: connect(read),
    write: (workspaceId, job) => queue.add(workspaceId, () => job({ engine, db, t, run, workspaceId })),
    async snapshot(job) {
      const connection = openReader();
      try {
        // A transaction takes its snapshot at its first read.
        connection.exec('BEGIN; SELECT count(*) FROM sqlite_schema');
        return await job(connect(runner(connection)));
      } finally {
        connection.close();
      }
    },
    copyTo: async (copy) => void reading.prepare('VACUUM INTO ?').run(copy),
    scrub: () => scrub(writing),
    autocommit: connect((sql, parameters) =>
      sql.startsWith('select') ? read(sql, parameters) : queue.add(undefined, async () => write(sql, parameters)),
    ),
    queuedWrites: queue.length,
    onCommit: commits.listen,
    async close() {
      await queue.drained();
      reading.close();
      writing.close();
    },
  };
}

/** Opens and migrates the file, and keeps every other process out until it is closed. `undefined` if one has it open. */
export function openAlone(
  file: string,
  migrationsFolder: string,
): (Connection & { database: Database.Database }) | undefined {
  const database = new Database(file, { timeout: 0 });
  try {
    database.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    migrate(database, migrationsFolder);
    return { database, ...connect(runner(database)) };
  } catch (error) {
    database.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}
