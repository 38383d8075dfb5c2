import { existsSync, renameSync } from 'node:fs';
import { openAlone } from '@/db/sqlite/open';
import { DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { syncFolder } from '@/lib/kernel/durable';
import { MIGRATIONS_FOLDER } from '@/lib/kernel/package-root';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { readHead } from '@/lib/log/read';
import { connectToPostgres, markForPostgres, sqliteFileOf } from '@/lib/storage/open';

export interface Moved {
  /** The SQLite file, which is no longer used. */
  kept: string;
  database: string;
}

/**
 * Moves a data folder's SQLite database into an empty PostgreSQL one. The copy is one transaction and the file is set
 * aside last, so a move that was cut short can be run again.
 */
export async function moveToPostgres(
  dataDir: string,
  url: string,
  progress: (rows: number) => void = () => undefined,
): Promise<Result<Moved>> {
  const file = sqliteFileOf(dataDir);
  if (!existsSync(file)) return refuse('not_found', 'audit.nothingToMove', { file });
  const source = openAlone(file, MIGRATIONS_FOLDER);
  if (!source) return refuse('in_progress', 'audit.stillInUse', { file });
  const moved: Moved = { kept: `${file}.before-move`, database: '' };
  try {
    const target = await connectToPostgres(dataDir, url, (_, name) => (moved.database = name));
    try {
      const copied = await target.fillFrom(source.database, progress);
      const heads = await Promise.all([source, target.reader].map((from) => readHead(from, DEFAULT_WORKSPACE)));
      if (!copied && heads[0]?.hash !== heads[1]?.hash)
        return refuse('refused', 'audit.databaseNotEmpty', { database: moved.database });
    } finally {
      await target.close();
    }
    // While the file is still locked, so that nothing can be written to it that the copy lacks.
    await markForPostgres(dataDir);
  } finally {
    source.database.close();
  }
  renameSync(file, moved.kept);
  await syncFolder(dataDir);
  return ok(moved);
}
