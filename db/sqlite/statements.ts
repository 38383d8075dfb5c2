import type { Database, Statement } from 'better-sqlite3';
import { drizzle } from 'drizzle-orm/sqlite-proxy';
import type { Connection, Run } from '../store';
import { tables } from './tables';

/** Filters make SQL of many shapes, so the cache starts afresh rather than grow without end. */
const MAX_CACHED_STATEMENTS = 500;

/**
 * Where a plan might depend on the value in `column = ?`, as in any join or ordered query, SQLite plans the statement
 * anew on each run, which takes ten times as long as running it. A plus sign changes no value, and hides it from the planner.
 */
function withLastingPlan(sql: string): string {
  return sql.replaceAll('" = ?', '" = +?');
}

/** Runs SQL on one connection, compiling each statement once. */
export function runner(connection: Database): Run {
  const statements = new Map<string, Statement>();
  return (sql, parameters) => {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear();
      statement = connection.prepare(withLastingPlan(sql));
      if (statement.reader) statement.raw();
      statements.set(sql, statement);
    }
    if (statement.reader) return statement.all(parameters) as unknown[][];
    statement.run(parameters);
    return [];
  };
}

export function connect(run: Run): Connection {
  const db = drizzle(async (sql, parameters) => ({ rows: await run(sql, parameters) }));
  return { engine: 'sqlite', db, t: tables, run };
}
