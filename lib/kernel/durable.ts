import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';

// Flushing runs in the thread pool, so that many writes wait for the disk side by side.
const open = promisify(fs.open);
const fsync = promisify(fs.fsync);
const mkdir = promisify(fs.mkdir);

let filesUnderWay = 0;

/**
 * Creates a file that did not exist, and resolves once its bytes are on disk. A lone file is on its way there when this
 * returns. Among others it is created in the thread pool, since that can take a busy file system a millisecond.
 */
export async function writeNewFile(file: string, content: string): Promise<void> {
  let descriptor: number | undefined;
  try {
    descriptor = filesUnderWay++ === 0 ? fs.openSync(file, 'wx') : await open(file, 'wx');
    fs.writeFileSync(descriptor, content);
    await fsync(descriptor);
  } finally {
    filesUnderWay--;
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

async function flushFolder(folder: string): Promise<void> {
  // Windows cannot open a folder, and its file system journals names by itself.
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(folder, 'r');
  try {
    await fsync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

const flushes = new Map<string, { running: Promise<void>; next?: Promise<void> }>();

/** Returns once the folder's names are on disk. A flush under way may have missed the caller's, so callers share the next. */
export function syncFolder(folder: string): Promise<void> {
  const current = flushes.get(folder);
  const again = (): Promise<void> => syncFolderNow(folder);
  return current ? (current.next ??= current.running.then(again, again)) : again();
}

function syncFolderNow(folder: string): Promise<void> {
  const running = flushFolder(folder).finally(() => {
    const flush = flushes.get(folder);
    if (flush?.running === running && !flush.next) flushes.delete(folder);
  });
  flushes.set(folder, { running });
  return running;
}

/** Creates a folder and any missing parents, and returns once their names are on disk. */
export async function makeFolder(folder: string): Promise<void> {
  if (fs.existsSync(folder)) return;
  await makeFolder(dirname(folder));
  await mkdir(folder, { recursive: true });
  await syncFolder(dirname(folder));
}

/** Gives a file new content, whole or not at all. It is for the server's own files; a sandbox has its own way. */
export async function replaceFile(file: string, content: string): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await makeFolder(dirname(file));
  try {
    await writeNewFile(draft, content);
    await fs.promises.rename(draft, file);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  await syncFolder(dirname(file));
}
