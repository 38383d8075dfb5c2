import type { Database } from 'better-sqlite3';
import { readMigrations, refuseNewerFormat } from '../format';
import { GUARDS } from '../guards';

function installGuards(connection: Database): void {
  for (const { name, table, before, when, message } of GUARDS) {
    connection.exec(
      `CREATE TRIGGER guard_${name} BEFORE ${before} ON ${table} WHEN ${when} BEGIN SELECT RAISE(ABORT, '${message}'); END`,
    );
  }
}

function removeGuards(connection: Database): void {
  const guards = connection.prepare(
    `SELECT name FROM sqlite_schema WHERE type = 'trigger' AND sql LIKE '%RAISE(ABORT%'`,
  );
  for (const name of guards.pluck().all() as string[]) connection.exec(`DROP TRIGGER "${name}"`);
}

/**
 * Applies the migrations that the file lacks, all or none. `user_version` counts those applied. Drizzle's own migrator
 * reads its count before it takes the lock, so two commands that start together on a new folder would both migrate.
 */
export function migrate(connection: Database, migrationsFolder: string): void {
  const migrations = readMigrations(migrationsFolder);
  const applied = (): number => connection.pragma('user_version', { simple: true }) as number;
  refuseNewerFormat(connection.name, applied(), migrations);
  if (applied() === migrations.length) return;
  connection
    .transaction(() => {
      removeGuards(connection);
      for (const sql of migrations.slice(applied())) connection.exec(sql);
      installGuards(connection);
      connection.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
