import { readMigrationFiles } from 'drizzle-orm/migrator';

/** The SQL of each migration, in order. A database's format is the number of them that it has had. */
export function readMigrations(migrationsFolder: string): string[] {
  return readMigrationFiles({ migrationsFolder }).map(({ sql }) => sql.join('\n'));
}

export function refuseNewerFormat(database: string, format: number, migrations: string[]): void {
  if (format <= migrations.length) return;
  throw new Error(
    `${database} has format ${format}, and this version of Countersign reads up to format ${migrations.length}. ` +
      'Nothing was changed. Run the newer version that wrote it.',
  );
}
