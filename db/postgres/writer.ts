import pg from 'pg';
import type { Writer } from '../write-queue';
import { whenReachable } from './connections';

/**
 * Every write to an installation takes this lock, as SQLite's take the file's. Both engines then order writes alike,
 * those that span lab workspaces included; and the main log is one chain, which no finer lock could share out.
 */
export const TAKE_WRITE_LOCK = `SELECT pg_advisory_xact_lock(hashtext('countersign ' || current_schema()))`;

/** Its payload is the writing node and then the workspaces, with spaces between. */
export const COMMITS_CHANNEL = 'countersign_commits';

/**
 * A plan that was made while a table was nearly empty may take any index that begins with the workspace, and then read
 * the whole table for each row. Autovacuum would mend that only after a minute, which is far too late for a first import.
 */
const ANALYZE_WHAT_HAS_DOUBLED = `DO $$ DECLARE grown regclass; BEGIN
  FOR grown IN SELECT oid FROM pg_class
    WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema())) AND pg_relation_size(oid) > 8192 * (2::bigint * relpages + 2)
  LOOP EXECUTE 'ANALYZE (SKIP_LOCKED) ' || grown; END LOOP;
END $$`;
const STATEMENTS_BETWEEN_LOOKS = 1_000;

export interface PostgresWriter extends Writer {
  /** The connection of the transaction under way. */
  client(): pg.PoolClient;
}

export function postgresWriter(pool: pg.Pool, node: string): PostgresWriter {
  let held: pg.PoolClient | undefined;
  let statements = 0;

  function client(): pg.PoolClient {
    if (!held) throw new Error('A query was made after its transaction had ended.');
    statements++;
    return held;
  }

  /** Closing the connection is the one way to end a transaction that works whatever state it is in. */
  function release(close: boolean): void {
    held?.release(close);
    held = undefined;
  }

  return {
    yields: true,
    client,
    begin: () =>
      whenReachable(pool, async () => {
        release(true);
        held = await pool.connect();
        // At this level each statement sees what the lock's last holder committed.
        await held.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${TAKE_WRITE_LOCK}; SAVEPOINT job`);
      }),
    save: (first) => first || client().query('RELEASE job; SAVEPOINT job'),
    undo: () => client().query('ROLLBACK TO job'),
    async commit(workspaceIds) {
      if (statements >= STATEMENTS_BETWEEN_LOOKS) {
        statements = 0;
        await client().query(ANALYZE_WHAT_HAS_DOUBLED);
      }
      // In a transaction that has failed NOTIFY is an error, where a bare COMMIT would roll back without a word.
      await client().query(`NOTIFY ${COMMITS_CHANNEL}, ${pg.escapeLiteral([node, ...workspaceIds].join(' '))}; COMMIT`);
      release(false);
    },
    abandon: () => release(true),
  };
}
