import { bigint, boolean, customType, index, pgTable, primaryKey, uniqueIndex } from 'drizzle-orm/pg-core';
import type { Kit } from '../schema/kit';

/** Text sorts by its bytes, as it does in SQLite, whatever the database's locale. */
const text = customType<{ data: string }>({ dataType: () => 'text COLLATE "C"' });

/** Not `jsonb`, which would reorder members and refuse an escaped NUL. */
const json = customType<{ data: unknown; driverData: string }>({
  dataType: () => 'text',
  toDriver: (value) => JSON.stringify(value),
  fromDriver: (stored) => JSON.parse(stored),
});

const date = customType<{ data: Date; driverData: number }>({
  dataType: () => 'bigint',
  toDriver: (value) => value.getTime(),
  fromDriver: (stored) => new Date(stored),
});

const integer = (name: string): unknown => bigint(name, { mode: 'number' });

const columns = {
  table: pgTable,
  index,
  uniqueIndex,
  primaryKey,
  text,
  integer,
  time: integer,
  date,
  flag: boolean,
  json,
};

/** Each column holds the same JavaScript values as SQLite's, so the queries are typed against that kit alone. */
export const postgresKit = columns satisfies Record<keyof Kit, unknown> as unknown as Kit;
