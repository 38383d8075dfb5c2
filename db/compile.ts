// Drizzle works out what each parameter and each column is on every run, which takes as long as SQLite does to answer.
// For the usual kinds of query this works that out once.
import { Column, getTableColumns, is, Param, Placeholder, Table, type Query } from 'drizzle-orm';
import type { Connection } from './store';

export type Parameters = Record<string, unknown>;

export interface Builder<Rows> {
  toSQL(): Query;
  prepare(): { execute(parameters?: Parameters): Promise<Rows> };
}

function binderOf(parameter: unknown): (values: Parameters) => unknown {
  const placeholder = is(parameter, Param) ? parameter.value : parameter;
  if (!is(placeholder, Placeholder)) return () => parameter;
  const { name } = placeholder;
  const encoder = is(parameter, Param) ? parameter.encoder : undefined;
  return (values) => {
    const value = values[name];
    if (value === undefined && !(name in values)) throw new Error(`The query was given no “${name}”.`);
    return encoder ? encoder.mapToDriverValue(value) : value;
  };
}

type Reader = (row: unknown[]) => unknown;

/** `undefined` if the selection holds anything but columns, and groups of them. */
function readerOf(selected: unknown, position: { next: number }): Reader | undefined {
  if (is(selected, Column)) {
    const index = position.next++;
    return (row) => (row[index] === null ? null : selected.mapFromDriverValue(row[index]));
  }
  const members: unknown = is(selected, Table) ? getTableColumns(selected) : selected;
  if (!members || Object.getPrototypeOf(members) !== Object.prototype) return undefined;
  const readers: [string, Reader][] = [];
  for (const [name, member] of Object.entries(members)) {
    const reader = readerOf(member, position);
    if (!reader) return undefined;
    readers.push([name, reader]);
  }
  return (row) => {
    const object: Parameters = {};
    for (const [name, reader] of readers) object[name] = reader(row);
    return object;
  };
}

/** Runs a query as drizzle would. One that changes rows and returns none answers an empty list. */
export function compile<Rows>({ run }: Connection, builder: Builder<Rows>): (values?: Parameters) => Promise<Rows> {
  const { sql, params } = builder.toSQL();
  const selected = (builder as { _?: { config?: { fields?: unknown } } })._?.config?.fields;
  const read = sql.startsWith('select') ? readerOf(selected, { next: 0 }) : (): undefined => undefined;
  // An outer join makes a whole group null, and a statement's `returning` is not shown by its builder.
  if (!read || / (left|right|full) join | returning /.test(sql)) {
    const query = builder.prepare();
    return (values) => query.execute(values);
  }
  const binders = params.map(binderOf);
  return async (values = {}) => {
    const rows = run(
      sql,
      binders.map((bind) => bind(values)),
    );
    return (Array.isArray(rows) ? rows : await rows).map(read) as Rows;
  };
}
