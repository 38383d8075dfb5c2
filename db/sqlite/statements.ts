import type { Database, Statement } from 'better-sqlite3';

export type Method = 'run' | 'all' | 'values' | 'get';
export type Execute = (sql: string, parameters: unknown[], method: Method) => Promise<{ rows: unknown[] }>;

/** Filters make SQL of many shapes, so the cache starts afresh rather than grow without end. */
const MAX_CACHED_STATEMENTS = 500;

/** Runs drizzle's SQL on one connection, compiling each statement once. */
export function executor(connection: Database): Execute {
  const statements = new Map<string, Statement>();
  return async (sql, parameters, method) => {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
      statement = connection.prepare(sql);
      if (statement.reader) statement.raw();
      statements.set(sql, statement);
    }
    if (!statement.reader) return { rows: [], ...statement.run(parameters) };
    return { rows: (method === 'get' ? statement.get(parameters) : statement.all(parameters)) as unknown[] };
  };
}
