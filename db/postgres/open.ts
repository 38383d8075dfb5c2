import { randomBytes } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import type { Pool, PoolClient } from 'pg';
import { trackCommits } from '../commits';
import type { Store } from '../store';
import { createWriteQueue } from '../write-queue';
import { createPool, describeDatabase, sessionNameOf, whenReachable } from './connections';
import { listenForCommits } from './listener';
import { migrate, readInstalled, type Installed } from './migrate';
import { scrub } from './scrub';
import { connect } from './statements';
import { copyFromSqlite, copyToSqlite } from './transfer';
import { postgresWriter } from './writer';

/** With the writer's and the listener's, a node has at most twelve connections. */
const READERS = 8;
const SNAPSHOTS = 2;
/** After the database has been away, every node gets this long to connect again before any is taken for dead. */
const RECONNECT_GRACE_MS = 5_000;
const READ_ONLY = { default_transaction_read_only: 'on' };

export interface PostgresSettings {
  url: string;
  /** Stands for the data folder. An empty database becomes that folder's. */
  folder: string;
  migrations: { postgres: string; sqlite: string };
  /** Is told whose the database is, if anyone's, before anything is changed. It throws to refuse. */
  accept(folder: string | undefined, name: string): void;
}

export interface PostgresStore extends Store {
  /** Copies a whole SQLite database in, all or nothing. False if there is a workspace here already. */
  fillFrom(source: Database, progress: (rows: number) => void): Promise<boolean>;
}

/** Closes the connection afterwards, and with it whatever the job left open or set. */
async function onOwnConnection<T>(client: PoolClient, job: (client: PoolClient) => Promise<T>): Promise<T> {
  try {
    return await job(client);
  } finally {
    client.release(true);
  }
}

async function prepareDatabase(pool: Pool, { url, folder, migrations, accept }: PostgresSettings): Promise<void> {
  const name = describeDatabase(url);
  const connected = await pool.connect().catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`Could not connect to ${name}: ${cause.message || cause.code}. Check COUNTERSIGN_DATABASE_URL.`);
  });
  await onOwnConnection(connected, async (client) => {
    const [settings] = (await client.query<{ server_encoding: string }>('SHOW server_encoding')).rows;
    if (settings?.server_encoding !== 'UTF8')
      throw new Error(`The encoding of ${name} is ${settings?.server_encoding}. Create one with the encoding UTF8.`);
    const found: Installed | undefined = await readInstalled(client);
    accept(found?.folder, name);
    const installed = await migrate(client, { name, folder, migrationsFolder: migrations.postgres });
    // Another node may have been first.
    accept(installed.folder, name);
  });
}

export async function openPostgresStore(settings: PostgresSettings): Promise<PostgresStore> {
  const { url, migrations } = settings;
  const node = randomBytes(6).toString('hex');
  const writing = createPool(url, node, 1);
  const reading = createPool(url, node, READERS, READ_ONLY);
  const apart = createPool(url, node, SNAPSHOTS, { ...READ_ONLY, idle_in_transaction_session_timeout: '0' });
  const listening = createPool(url, node, 1);
  const closePools = (): Promise<unknown> =>
    Promise.all([writing, reading, apart, listening].map((pool) => pool.end()));

  const commits = trackCommits();
  const listener = await prepareDatabase(writing, settings)
    .then(() => listenForCommits(listening, node, commits.announce))
    .catch(async (error: unknown) => {
      await closePools();
      throw error;
    });

  const writer = postgresWriter(writing, node);
  const queue = createWriteQueue(writer, commits.announce);
  const inTransaction = connect((query) => writer.client().query(query));
  const reader = connect((query) => whenReachable(reading, () => reading.query(query)));
  const connectApart = (): Promise<PoolClient> => whenReachable(apart, () => apart.connect());
  const inSnapshot = async <T>(job: (client: PoolClient) => Promise<T>): Promise<T> =>
    onOwnConnection(await connectApart(), async (client) => {
      // A transaction takes its snapshot at its first read.
      await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1');
      return job(client);
    });

  return {
    node,
    reader,
    write: (workspaceId, job) => queue.add(workspaceId, () => job({ ...inTransaction, workspaceId })),
    snapshot: (job) => inSnapshot((client) => job(connect((query) => client.query(query)))),
    copyTo: (file) => inSnapshot((client) => copyToSqlite(client, file, migrations.sqlite)),
    scrub: async () => onOwnConnection(await connectApart(), scrub),
    autocommit: connect((query) =>
      query.text.startsWith('select')
        ? whenReachable(reading, () => reading.query(query))
        : queue.add(undefined, () => writer.client().query(query)),
    ),
    queuedWrites: queue.length,
    onCommit: commits.listen,
    async isAnotherLiveNode(other) {
      if (other === node) return false;
      const sessions = 'SELECT 1 FROM pg_stat_activity WHERE application_name = $1';
      const { rowCount } = await reading.query(sessions, [sessionNameOf(other)]);
      return rowCount !== 0 || listener.connectedMs() < RECONNECT_GRACE_MS;
    },
    fillFrom: (source, progress) =>
      queue.add(undefined, async () => {
        const client = writer.client();
        if ((await client.query('SELECT 1 FROM workspaces LIMIT 1')).rowCount !== 0) return false;
        await client.query('UPDATE installation SET folder = $1', [settings.folder]);
        await copyFromSqlite(source, client, progress);
        return true;
      }),
    async close() {
      await queue.drained();
      await listener.close();
      await closePools();
    },
  };
}
