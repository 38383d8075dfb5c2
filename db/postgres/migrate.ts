import type { ClientBase } from 'pg';
import { readMigrations, refuseNewerFormat } from '../format';
import { GUARDS } from '../guards';
import { TAKE_WRITE_LOCK } from './writer';

/** The one row that says what a database holds. */
export interface Installed {
  format: number;
  /** Stands for the data folder that has its keys and its sandbox. */
  folder: string;
}

export async function readInstalled(client: ClientBase): Promise<Installed | undefined> {
  const { rows } = await client.query<{ found: boolean }>(`SELECT to_regclass('installation') IS NOT NULL AS found`);
  return rows[0]?.found
    ? (await client.query<Installed>('SELECT format, folder FROM installation')).rows[0]
    : undefined;
}

const REMOVE_GUARDS = 'DROP FUNCTION IF EXISTS refuse_change CASCADE';

/** A trigger's own WHEN cannot hold a subquery, so one function has every condition. TRUNCATE would pass row triggers by. */
const INSTALL_GUARDS = [
  `CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
     IF TG_OP = 'TRUNCATE' THEN RAISE '% cannot be emptied', TG_TABLE_NAME; END IF;
     CASE TG_ARGV[0]
       ${GUARDS.map(({ name, when, message }) => `WHEN '${name}' THEN IF (${when}) THEN RAISE '${message}'; END IF;`).join('\n')}
     END CASE;
     IF TG_OP = 'DELETE' THEN RETURN OLD; END IF;
     RETURN NEW;
   END $$`,
  ...GUARDS.map(
    ({ name, table, before }) =>
      `CREATE TRIGGER guard_${name} BEFORE ${before} ON ${table} FOR EACH ROW EXECUTE FUNCTION refuse_change('${name}')`,
  ),
  ...GUARDS.filter(({ before }) => before === 'DELETE').map(
    ({ table }) => `CREATE TRIGGER guard_truncate BEFORE TRUNCATE ON ${table} EXECUTE FUNCTION refuse_change()`,
  ),
].join(';\n');

/** Applies the migrations that the database lacks, all or none. An empty one becomes that of `folder`. */
export async function migrate(
  client: ClientBase,
  { name, folder, migrationsFolder }: { name: string; folder: string; migrationsFolder: string },
): Promise<Installed> {
  const migrations = readMigrations(migrationsFolder);
  await client.query(`BEGIN ISOLATION LEVEL READ COMMITTED; ${TAKE_WRITE_LOCK}`);
  // Another node may have migrated it while this one waited for the lock.
  const found = await readInstalled(client);
  const installed = found ?? { format: 0, folder };
  refuseNewerFormat(name, installed.format, migrations);
  if (!found) {
    await client.query('CREATE TABLE installation (format integer NOT NULL, folder text NOT NULL)');
    await client.query('INSERT INTO installation VALUES (0, $1)', [folder]);
  }
  if (installed.format < migrations.length) {
    await client.query(REMOVE_GUARDS);
    // drizzle-kit names the default schema, where the connection may have been given another.
    for (const sql of migrations.slice(installed.format)) await client.query(sql.replaceAll('"public".', ''));
    await client.query(INSTALL_GUARDS);
    await client.query('UPDATE installation SET format = $1', [migrations.length]);
  }
  await client.query('COMMIT');
  return { ...installed, format: migrations.length };
}
