import { mkdirSync, mkdtempSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';

/** Linux's magic numbers for tmpfs and ramfs. */
const IN_MEMORY = [0x01021994, 0x858458f6];

/** One folder for every side's data, so that all use the same disk. It goes when the process ends. */
export function makeScratch(parent: string): string {
  mkdirSync(parent, { recursive: true });
  if (IN_MEMORY.includes(statfsSync(parent).type)) {
    throw new Error(`${parent} is held in memory, where an fsync costs nothing. Use a folder on a disk.`);
  }
  const folder = mkdtempSync(join(parent, 'data-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
