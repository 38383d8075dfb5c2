import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { PostgresStore } from '@/db/postgres/open';
import { openSqliteStore } from '@/db/sqlite/open';
import type { Store } from '@/db/store';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { replaceFile } from '@/lib/kernel/durable';
import { installationSecret } from '@/lib/kernel/installation-secret';
import { MIGRATIONS_FOLDER, POSTGRES_MIGRATIONS_FOLDER } from '@/lib/kernel/package-root';

/** Stands where the SQLite file would, so that a forgotten setting cannot begin a second log beside the first. */
const POSTGRES_MARK = 'stored-in-postgresql';

export function sqliteFileOf(dataDir: string): string {
  return join(dataDir, DATA_FOLDER.database);
}

export function isMarkedForPostgres(dataDir: string): boolean {
  return existsSync(join(dataDir, POSTGRES_MARK));
}

export async function markForPostgres(dataDir: string): Promise<void> {
  if (isMarkedForPostgres(dataDir)) return;
  await replaceFile(join(dataDir, POSTGRES_MARK), 'This installation needs COUNTERSIGN_DATABASE_URL to be set.\n');
}

/** `accept` is told whose the database is: this data folder's, another's, or nobody's yet. It throws to refuse. */
export async function connectToPostgres(
  dataDir: string,
  url: string,
  accept: (owner: 'own' | 'other' | 'none', name: string) => void,
): Promise<PostgresStore> {
  const { openPostgresStore } = await import('@/db/postgres/open');
  const folder = installationSecret(dataDir, 'database').toString('hex');
  return openPostgresStore({
    url,
    folder,
    migrations: { postgres: POSTGRES_MIGRATIONS_FOLDER, sqlite: MIGRATIONS_FOLDER },
    accept: (found, name) => accept(found === undefined ? 'none' : found === folder ? 'own' : 'other', name),
  });
}

async function openPostgres(dataDir: string, url: string): Promise<Store> {
  if (existsSync(sqliteFileOf(dataDir))) {
    throw new Error(
      `COUNTERSIGN_DATABASE_URL is set, and ${dataDir} keeps its data in SQLite. ` +
        'Run “countersign move-to-postgres” to move it, or unset the variable.',
    );
  }
  // Looked at first, since a node that starts beside this one may mark the folder at any moment.
  const marked = isMarkedForPostgres(dataDir);
  const store = await connectToPostgres(dataDir, url, (owner, name) => {
    if (owner === 'other') {
      throw new Error(
        `${dataDir} is not the data folder of ${name}. Every node and command needs the one folder that has ` +
          'its keys and its sandbox: mount that, and name it in COUNTERSIGN_DATA.',
      );
    }
    if (owner === 'none' && marked) {
      throw new Error(
        `${dataDir} belongs to an installation in PostgreSQL, and ${name} is empty. ` +
          'Check COUNTERSIGN_DATABASE_URL, or restore a backup into an empty data folder.',
      );
    }
  });
  await markForPostgres(dataDir);
  return store;
}

/** Opens the data folder's database, creating and migrating it if need be. It refuses any that is not that folder's. */
export async function openStore(dataDir: string, databaseUrl?: string): Promise<Store> {
  if (databaseUrl) return openPostgres(dataDir, databaseUrl);
  if (isMarkedForPostgres(dataDir))
    throw new Error(`${dataDir} keeps its data in PostgreSQL. Set COUNTERSIGN_DATABASE_URL to that database.`);
  return openSqliteStore(sqliteFileOf(dataDir), MIGRATIONS_FOLDER);
}
