import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

const open = promisify(fs.open);
const fsync = promisify(fs.fsync);
const rename = promisify(fs.rename);

/**
 * Writes as durably as Countersign does, and with the same savings: what waits for the disk runs in the thread pool,
 * and writers share a flush of the folder. It makes none of Countersign's checks before and after.
 */
export function openResultWriter(dataDir) {
  const [results, staging] = ['results', 'staging'].map((name) => join(dataDir, name));
  for (const folder of [results, staging]) fs.mkdirSync(folder);
  // Windows cannot open a folder, and Countersign does not flush one there either.
  const folder = process.platform === 'win32' ? undefined : fs.openSync(results, 'r');
  let latest = Promise.resolve();
  let queued;

  // A flush under way may have missed the caller's name, so callers share the one that has not started yet.
  function flushFolder() {
    queued ??= latest = latest.then(() => {
      queued = undefined;
      return fsync(folder);
    });
    return queued;
  }

  return async function writeResult(name, content) {
    const draft = join(staging, randomUUID());
    const descriptor = await open(draft, 'wx');
    try {
      fs.writeFileSync(descriptor, content);
      await fsync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
    await rename(draft, join(results, name));
    if (folder !== undefined) await flushFolder();
  };
}
