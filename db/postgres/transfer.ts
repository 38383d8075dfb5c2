// Rows go between the engines as they are stored, so that whatever a verification would find in one it finds in the other.
import Database from 'better-sqlite3';
import { getTableColumns, getTableName } from 'drizzle-orm';
import type { ClientBase } from 'pg';
import { migrate } from '../sqlite/migrate';
import { tables } from './tables';

const BATCH_ROWS = 500;
/** A ticket or a card can be a megabyte. */
const BATCH_CHARS = 4_000_000;

/** In the order of their definition, where a table comes after those that it refers to. */
const LAYOUTS = Object.values(tables).map((table) => {
  const columns = Object.values(getTableColumns(table)) as { name: string; getSQLType(): string }[];
  return {
    table: `"${getTableName(table)}"`,
    names: columns.map(({ name }) => `"${name}"`).join(', '),
    types: columns.map((column) => column.getSQLType().replace(/ .*/, '')),
  };
});

function* inBatches(rows: Iterable<unknown[]>): Generator<unknown[][]> {
  let batch: unknown[][] = [];
  let chars = 0;
  for (const row of rows) {
    batch.push(row);
    for (const value of row) if (typeof value === 'string') chars += value.length;
    if (batch.length < BATCH_ROWS && chars < BATCH_CHARS) continue;
    yield batch;
    [batch, chars] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** Copies every row into the client's open transaction. */
export async function copyFromSqlite(
  source: Database.Database,
  client: ClientBase,
  progress: (rows: number) => void,
): Promise<void> {
  for (const { table, names, types } of LAYOUTS) {
    const lists = types.map((type, index) => `$${index + 1}::${type}[]`).join(', ');
    const rows = source.prepare(`SELECT ${names} FROM ${table}`).raw().iterate() as Iterable<unknown[]>;
    for (const batch of inBatches(rows)) {
      const columns = types.map((_, index) => batch.map((row) => row[index]));
      await client.query(`INSERT INTO ${table} (${names}) SELECT * FROM unnest(${lists})`, columns);
      progress(batch.length);
    }
    await client.query(`ANALYZE ${table}`);
  }
}

/** Writes what the client's open snapshot sees to a new SQLite file. */
export async function copyToSqlite(client: ClientBase, file: string, migrationsFolder: string): Promise<void> {
  const target = new Database(file);
  try {
    migrate(target, migrationsFolder);
    target.exec('BEGIN');
    for (const { table, names, types } of LAYOUTS) {
      const insert = target.prepare(`INSERT INTO ${table} (${names}) VALUES (${types.map(() => '?').join(', ')})`);
      await client.query(`DECLARE copied NO SCROLL CURSOR FOR SELECT ${names} FROM ${table}`);
      for (let more = true; more;) {
        const { rows } = await client.query<unknown[]>({ text: 'FETCH 200 FROM copied', rowMode: 'array' });
        for (const row of rows) insert.run(row.map((value) => (typeof value === 'boolean' ? Number(value) : value)));
        more = rows.length > 0;
      }
      await client.query('CLOSE copied');
    }
    target.exec('COMMIT');
  } finally {
    target.close();
  }
}
