import { randomUUID } from 'node:crypto';
import pg from 'pg';

export const TEMPLATE = 'migrated';

/** Set when the tests run on PostgreSQL. */
export const testServer = () => process.env.COUNTERSIGN_TEST_DATABASE_URL;

export async function query(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

export async function createDatabase({ name = `t${randomUUID().replaceAll('-', '')}`, options = '' } = {}) {
  const server = testServer()!;
  await query(server, `CREATE DATABASE ${name} ${options}`);
  return {
    url: new URL(name, server).href,
    drop: async () => void (await query(server, `DROP DATABASE ${name} (FORCE)`)),
  };
}
