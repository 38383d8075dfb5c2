import { lstat, readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { isLitter } from '@/lib/kernel/skill';
import { refuseTooMany, type Entry } from './entries';

/** Lists a folder's files under its own name. It follows no link, and stops once there are more than a skill may have. */
export async function entriesOnDisk(folder: string): Promise<Entry[]> {
  const entries: Entry[] = [];

  async function walk(directory: string, prefix: string): Promise<void> {
    for (const name of await readdir(directory)) {
      if (refuseTooMany(entries.length)) return;
      if (isLitter(name)) continue;
      const file = join(directory, name);
      const path = `${prefix}/${name}`.normalize('NFC');
      const stats = await lstat(file);
      if (stats.isDirectory()) await walk(file, path);
      else entries.push({ path, bytes: stats.size, isLink: !stats.isFile(), read: () => readFile(file) });
    }
  }

  await walk(folder, basename(resolve(folder)));
  return entries;
}
