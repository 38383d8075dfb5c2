import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

function folderWithManifest(folder: string): string {
  const parent = dirname(folder);
  return parent === folder || existsSync(join(folder, 'package.json')) ? folder : folderWithManifest(parent);
}

/** Where the migrations, the shipped skill and the built pages are, whether this runs from source or from the bundle. */
export const PACKAGE_ROOT = folderWithManifest(import.meta.dirname);

export const MIGRATIONS_FOLDER = join(PACKAGE_ROOT, 'db/migrations/sqlite');
export const POSTGRES_MIGRATIONS_FOLDER = join(PACKAGE_ROOT, 'db/migrations/postgres');
