import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from 'drizzle-orm/sqlite-core';

/**
 * All that a table definition may use. Another engine supplies a kit of the same shape,
 * and gets the same tables and the same queries.
 */
export const sqliteKit = {
  table: sqliteTable,
  index,
  uniqueIndex,
  primaryKey,
  text: <T extends string = string>(name: string) => text(name).$type<T>(),
  integer: (name: string) => integer(name),
  /** Milliseconds since 1970, as a number. */
  time: (name: string) => integer(name),
  /** The same as a `Date`, which better-auth needs. */
  date: (name: string) => integer(name, { mode: 'timestamp_ms' }),
  flag: (name: string) => integer(name, { mode: 'boolean' }),
  json: <T>(name: string) => text(name, { mode: 'json' }).$type<T>(),
};

export type Kit = typeof sqliteKit;
