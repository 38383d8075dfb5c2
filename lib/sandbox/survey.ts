import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, opendirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { sha256 } from '@/lib/kernel/digest';
import { LIMITS } from '@/lib/kernel/limits';

/** Every entry of a sandbox that is not a folder, by its virtual path. Links are listed and never followed. */
export function* listEntries(root: string, within = ''): Generator<{ path: string; isFile: boolean }> {
  if (!lstatSync(join(root, within, '.'), { throwIfNoEntry: false })) return;
  const folder = opendirSync(join(root, within), { bufferSize: 256 });
  try {
    for (let entry = folder.readSync(); entry; entry = folder.readSync()) {
      const path = within + entry.name;
      if (entry.isDirectory() && !entry.name.includes('\ufffd')) yield* listEntries(root, `${path}/`);
      else yield { path, isFile: entry.isFile() };
    }
  } finally {
    folder.closeSync();
  }
}

/** What is at a path, if each name on the way to it is a real folder of the sandbox. */
function statsAt(root: string, path: string): Stats | undefined {
  let location = root;
  let stats: Stats | undefined;
  for (const name of path.split('/')) {
    if (
      (stats && !stats.isDirectory()) ||
      ['', '.', '..'].includes(name) ||
      (name.includes('\\') && process.platform === 'win32')
    )
      return undefined;
    location = join(location, name);
    stats = lstatSync(location, { throwIfNoEntry: false });
    if (!stats) return undefined;
  }
  return stats;
}

/** The digest of a file of any size or kind; `null` if there is none. What is not a plain file is described instead. */
export async function digestAt(root: string, path: string): Promise<string | null> {
  const location = join(root, path);
  try {
    const stats = statsAt(root, path);
    // A name that is not UTF-8 is listed with this character in it, and cannot be opened by that spelling.
    if (!stats) return path.includes('\ufffd') ? 'unreadable' : null;
    if (stats.isDirectory()) return null;
    if (stats.isSymbolicLink()) return `link:${sha256(readlinkSync(location))}`;
    if (!stats.isFile()) return 'special';
    if (stats.size <= LIMITS.fileBytes) return sha256(readFileSync(location));
    const hash = createHash('sha256');
    await pipeline(createReadStream(location), hash);
    return hash.digest('hex');
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? null : 'unreadable';
  }
}
