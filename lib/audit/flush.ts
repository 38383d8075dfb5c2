import { closeSync, fsync, openSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { syncFolder } from '@/lib/kernel/durable';
import { listEntries } from '@/lib/sandbox/survey';

const FLUSHED_AT_ONCE = 16;

const flush = promisify(fsync);

export async function flushFile(file: string): Promise<void> {
  // Only Windows needs the right to write, which a read-only file would refuse.
  const descriptor = openSync(file, process.platform === 'win32' ? 'r+' : 'r');
  await flush(descriptor).finally(() => closeSync(descriptor));
}

/** Returns once every file under the folder is on disk, with each name on the way to it. */
export async function flushAll(root: string): Promise<void> {
  const entries = listEntries(root);
  const folders = new Set<string>();
  async function flushSome(): Promise<void> {
    for (let entry = entries.next(); !entry.done; entry = entries.next()) {
      const { path } = entry.value;
      await flushFile(join(root, path));
      for (let folder = dirname(path); !folders.has(folder); folder = dirname(folder)) folders.add(folder);
    }
  }
  await Promise.all(Array.from({ length: FLUSHED_AT_ONCE }, flushSome));
  for (const folder of folders) await syncFolder(join(root, folder));
}
