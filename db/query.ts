import { getTableColumns, sql, type Placeholder, type SQL } from 'drizzle-orm';
import { compile, type Builder, type Parameters } from './compile';
import type { Row, Tables } from './schema';
import type { Connection, Db } from './store';

/** A named parameter of a prepared query. */
export function param(name: string): SQL {
  return sql`${sql.placeholder(name)}`;
}

/** For `limit`. Drizzle binds a number as a parameter, and SQLite then plans the statement anew on each run. */
export function fixed(count: number): number {
  return sql.raw(String(count)) as unknown as number;
}

/** A query that is built once for each connection. Building it on every call is two to three times slower. */
export function prepared<Rows>(
  build: (db: Db, t: Tables) => Builder<Rows>,
): (from: Connection, parameters?: Parameters) => Promise<Rows> {
  const byConnection = new WeakMap<Db, (parameters?: Parameters) => Promise<Rows>>();
  return (from, parameters) =>
    byConnection.getOrInsertComputed(from.db, () => compile(from, build(from.db, from.t)))(parameters);
}

/** A prepared query for at most one row. */
export function preparedOne<One>(
  build: (db: Db, t: Tables) => Builder<One[]>,
): (from: Connection, parameters?: Parameters) => Promise<One | undefined> {
  const query = prepared(build);
  return (from, parameters) => query(from, parameters).then((rows) => rows[0]);
}

/** A parameter for each column, encoded as that column is. Drizzle alone would store a JSON column's null as "null". */
function columnParameters<Name extends keyof Tables>(table: Tables[Name], names?: string[]): Record<string, SQL> {
  const columns = Object.entries(getTableColumns(table)).filter(([name]) => !names || names.includes(name));
  return Object.fromEntries(
    columns.map(([name, column]) => {
      const encoder = {
        mapToDriverValue: (value: unknown) => (value === null ? null : column.mapToDriverValue(value)),
      };
      return [name, sql`${sql.param<Placeholder, unknown>(sql.placeholder(name), encoder)}`];
    }),
  );
}

/** A prepared insert of one whole row. */
export function inserter<Name extends keyof Tables>(name: Name): (tx: Connection, row: Row<Name>) => Promise<unknown> {
  return prepared((db, t) => db.insert(t[name] as Tables[keyof Tables]).values(columnParameters(t[name])));
}

/** A prepared update of some columns of the row with this `id`. */
export function updater<
  Name extends 'workspaces' | 'sessions' | 'actions' | 'stops' | 'classes' | 'seats',
  Column extends keyof Row<Name> & string,
>(name: Name, columns: Column[]): (tx: Connection, row: Pick<Row<Name>, Column> & { id: string }) => Promise<unknown> {
  return prepared((db, t) =>
    db
      .update(t[name] as Tables[keyof Tables])
      .set(columnParameters(t[name], columns))
      .where(sql`${t[name].id} = ${param('id')}`),
  );
}
