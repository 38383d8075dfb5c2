import pg from 'pg';
import { BUSY_LIMIT_MS, patiently } from '../patience';

const CONNECT_LIMIT_MS = 5_000;

const SESSION_SETTINGS = {
  // A statement keeps its plan, and one that was made while a table was small would go on scanning it.
  enable_seqscan: 'off',
  jit: 'off',
  // A node that hangs or vanishes must not keep the write lock, or count as present, for long.
  idle_in_transaction_session_timeout: '10s',
  tcp_keepalives_idle: '10',
  tcp_keepalives_interval: '5',
  tcp_keepalives_count: '3',
  lock_timeout: `${BUSY_LIMIT_MS}ms`,
};

/** Counts and sums arrive as numbers, as they do from SQLite. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** How a node's connections are named in `pg_stat_activity`. */
export function sessionNameOf(node: string): string {
  return `countersign ${node}`;
}

/** The database's address, without its password. */
export function describeDatabase(url: string): string {
  const { host, port, database } = new pg.Client(url);
  return `the PostgreSQL database “${database}” at ${host}:${port}`;
}

export function createPool(url: string, node: string, max: number, own: Record<string, string> = {}): pg.Pool {
  const settings = { ...SESSION_SETTINGS, application_name: sessionNameOf(node), ...own };
  const setUp = [
    ...Object.entries(settings).map(([name, value]) => `SET ${name} = ${pg.escapeLiteral(value)}`),
    // Any other level waits for the disk already, and may wait for a standby too.
    `SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
  ].join(';');
  const pool = new pg.Pool({
    connectionString: url,
    max,
    types,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: CONNECT_LIMIT_MS,
    idleTimeoutMillis: 0,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it, whatever its types say.
    onConnect(client) {
      // A connection that is lost fails its next query, which is where that is handled.
      client.on('error', () => undefined);
      return client.query(setUp);
    },
  });
  // The pool has dropped that connection, and opens another when one is needed.
  return pool.on('error', () => undefined);
}

/** A connection that failed, or a server that is stopping, starting or full. */
const PASSING_STATES = /^(08|57P0[123]|53300|25P03)/;

/** Tries until the database is back, so that a restart of it is a pause and no failure. Nothing is tried once `pool` is closing. */
export function whenReachable<T>(pool: pg.Pool, attempt: () => Promise<T>): Promise<T> {
  return patiently(attempt, {
    passes: (error) => !pool.ending && (!(error instanceof pg.DatabaseError) || PASSING_STATES.test(error.code ?? '')),
    pauseMs: 100,
  });
}
