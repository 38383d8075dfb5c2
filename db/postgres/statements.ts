import { drizzle } from 'drizzle-orm/pg-proxy';
import type { QueryArrayConfig, QueryArrayResult } from 'pg';
import type { Connection, Db, Run } from '../store';
import { tables } from './tables';

/** Filters make SQL of many shapes, and the server keeps each named one for as long as the connection lasts. */
const MAX_NAMED_STATEMENTS = 500;

const names = new Map<string, string>();

function nameOf(sql: string): string | undefined {
  // The best plan for a search depends on how rare its words are.
  if (sql.includes(' @@ ')) return undefined;
  if (!names.has(sql) && names.size < MAX_NAMED_STATEMENTS) names.set(sql, `s${names.size}`);
  return names.get(sql);
}

/** Runs drizzle's SQL, so that each connection compiles a statement once. */
export function connect(query: (config: QueryArrayConfig) => Promise<QueryArrayResult>): Connection {
  const run: Run = async (text, values) => (await query({ name: nameOf(text), text, values, rowMode: 'array' })).rows;
  const db = drizzle(async (sql, parameters) => ({ rows: await run(sql, parameters) }));
  return { engine: 'postgres', db: db as unknown as Db, t: tables, run };
}
