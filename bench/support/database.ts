import { randomUUID } from 'node:crypto';
import pg from 'pg';

/** A new, empty database on that PostgreSQL server, so that nothing which is there already is touched. */
export async function createDatabase(serverUrl: string): Promise<{ url: string; drop(): Promise<void> }> {
  const name = `countersign_bench_${randomUUID().slice(0, 8)}`;
  const admin = new pg.Client(serverUrl);
  await admin.connect();
  await admin.query(`CREATE DATABASE ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    async drop() {
      await admin.query(`DROP DATABASE ${name} (FORCE)`).finally(() => admin.end());
    },
  };
}
