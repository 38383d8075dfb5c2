import { setTimeout as sleep } from 'node:timers/promises';
import { getTableName } from 'drizzle-orm';
import pg from 'pg';
import { tables } from './tables';

const READERS_LIMIT_MS = 10_000;
const LOCK_NOT_AVAILABLE = '55P03';

/** While a transaction that began earlier is open, the old values have to be kept for it. */
async function outlastReaders(client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ now: string }>('SELECT now()::text');
  for (const deadline = performance.now() + READERS_LIMIT_MS; performance.now() < deadline; await sleep(20)) {
    const earlier = await client.query(
      `SELECT 1 FROM pg_stat_activity
       WHERE datname = current_database() AND backend_type = 'client backend' AND xact_start < $1`,
      [rows[0]?.now],
    );
    if (earlier.rowCount === 0) return true;
  }
  return false;
}

/** Writes each table to new files, with fresh statistics, since those hold samples of its values. */
export async function scrub(client: pg.ClientBase): Promise<boolean> {
  if (!(await outlastReaders(client))) return false;
  try {
    await client.query(`SET lock_timeout = ${READERS_LIMIT_MS}; SET default_transaction_read_only = off`);
    for (const table of Object.values(tables))
      await client.query(`VACUUM (FULL, ANALYZE) ${pg.escapeIdentifier(getTableName(table))}`);
    return true;
  } catch (error) {
    if (error instanceof pg.DatabaseError && error.code === LOCK_NOT_AVAILABLE) return false;
    throw error;
  }
}
