import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DATA_FOLDER } from './data-folder';

/** A 32-byte key for one purpose, derived from a random file that is made on first use and never leaves the data folder. */
export function installationSecret(dataDir: string, purpose: string): Buffer {
  const file = join(dataDir, DATA_FOLDER.secret);
  if (!existsSync(file)) {
    // Linking a finished file into place means that two processes which start together agree on one whole key.
    const draft = `${file}.${randomUUID()}`;
    writeFileSync(draft, randomBytes(32).toString('hex'), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    } finally {
      rmSync(draft);
    }
  }
  return createHmac('sha256', readFileSync(file)).update(purpose).digest();
}
