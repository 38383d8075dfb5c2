import type { Database } from 'better-sqlite3';
import { readMigrationFiles } from 'drizzle-orm/migrator';

/**
 * Applies the migrations that the file lacks, all or none. `user_version` counts those applied. Drizzle's own migrator
 * reads its count before it takes the lock, so two commands that start together on a new folder would both migrate.
 */
export function migrate(connection: Database, migrationsFolder: string): void {
  const migrations = readMigrationFiles({ migrationsFolder });
  const applied = (): number => connection.pragma('user_version', { simple: true }) as number;
  if (applied() > migrations.length) {
    throw new Error(
      `${connection.name} has format ${applied()}, and this version of Countersign reads up to format ${migrations.length}. ` +
        'Nothing was changed. Run the newer version that wrote it.',
    );
  }
  if (applied() === migrations.length) return;
  connection
    .transaction(() => {
      for (const { sql } of migrations.slice(applied())) connection.exec(sql.join('\n'));
      connection.pragma(`user_version = ${migrations.length}`);
    })
    .immediate();
}
