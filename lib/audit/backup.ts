import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { openSqliteStore } from '@/db/sqlite/open';
import type { Connection } from '@/db/store';
import { rereadAction } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import type { Core } from '@/lib/kernel/context';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { sha256 } from '@/lib/kernel/digest';
import { syncFolder } from '@/lib/kernel/durable';
import { MIGRATIONS_FOLDER } from '@/lib/kernel/package-root';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { isoTime } from '@/lib/kernel/time';
import { parseEvent, readHead, readPages } from '@/lib/log/read';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { listEntries } from '@/lib/sandbox/survey';
import { beginsWith, pack } from './archive';
import { vouchedFor } from './follow-files';
import { openSpool, type Spool } from './spool';

export const MANIFEST = 'countersign-backup.json';
export const BACKUP_FORMAT = 1;

export interface Manifest {
  format: number;
  at: string;
}

export interface BackedUp {
  files: number;
  /** Links and special files, which no approved write can have made. */
  skipped: string[];
}

/** The sandboxes' files wait in the spool, and everything else in the folder. */
interface Staging {
  folder: string;
  spool: Spool;
}

/** What the archive calls a file of a sandbox. */
function nameOf(workspaceId: string, path: string): string {
  return `${DATA_FOLDER.sandboxes}/${workspaceId}/${path}`;
}

function copySandbox(dataDir: string, workspaceId: string, spool: Spool, done: BackedUp): void {
  const from = sandboxOf(dataDir, workspaceId);
  for (const { path, isFile } of listEntries(from)) {
    if (!isFile || path.includes('\ufffd')) {
      done.skipped.push(join(from, path));
      continue;
    }
    try {
      spool.add(join(from, path), nameOf(workspaceId, path));
      done.files++;
    } catch (error) {
      // A rollback has deleted it since it was listed.
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
    }
  }
}

/** The files were copied before the database, so they may lack writes that it records. Their cards hold the bytes. */
async function addLaterWrites(
  copy: Connection,
  workspaceId: string,
  afterSeq: number,
  { folder, spool }: Staging,
): Promise<void> {
  const sandbox = sandboxOf(folder, workspaceId);
  mkdirSync(sandbox, { recursive: true });
  for await (const page of readPages(copy, workspaceId, afterSeq)) {
    for (const event of page.map(parseEvent)) {
      const [path, digest] = vouchedFor(event) ?? [];
      if (path === undefined || !event.actionId) continue;
      const { changes } = await readCard(copy, await rereadAction(copy, { id: event.actionId, workspaceId }));
      const after = changes.find(({ target }) => target === path)?.after;
      // An erased card no longer has the bytes, and what a person found there may be other than the card's.
      if (after === undefined || (after === null ? null : sha256(after)) !== digest) continue;
      spool.drop(nameOf(workspaceId, path));
      const file = join(sandbox, path);
      mkdirSync(dirname(file), { recursive: true });
      if (after === null) rmSync(file, { force: true });
      else writeFileSync(file, after);
    }
  }
}

/** Lays out a data folder as it stood at one moment. Everything else is copied before the database, so nothing is ahead of it. */
async function stage({ store, dataDir, now }: Core, staging: Staging): Promise<BackedUp> {
  const { folder, spool } = staging;
  const done: BackedUp = { files: 0, skipped: [] };
  const { database, sandboxes: _, ...small } = DATA_FOLDER;
  for (const name of Object.values(small)) {
    // A checkpoint's draft can vanish while its folder is being copied.
    if (existsSync(join(dataDir, name)))
      cpSync(join(dataDir, name), join(folder, name), {
        recursive: true,
        dereference: true,
        filter: (path) => !path.includes('.json.', dataDir.length),
      });
  }
  const workspaceIds = async ({ db, t }: Connection): Promise<string[]> =>
    (await db.select({ id: t.workspaces.id }).from(t.workspaces)).map(({ id }) => id);
  const copiedAt = new Map<string, number>();
  for (const id of await workspaceIds(store.reader)) {
    copiedAt.set(id, (await readHead(store.reader, id)).seq);
    copySandbox(dataDir, id, spool, done);
  }
  await store.copyTo(join(folder, database));
  const copy = await openSqliteStore(join(folder, database), MIGRATIONS_FOLDER);
  try {
    for (const id of await workspaceIds(copy.reader))
      await addLaterWrites(copy.reader, id, copiedAt.get(id) ?? 0, staging);
  } finally {
    await copy.close();
  }
  const manifest: Manifest = { format: BACKUP_FORMAT, at: isoTime(now()) };
  writeFileSync(join(folder, MANIFEST), JSON.stringify(manifest));
  return done;
}

/** Writes a consistent copy of everything as one gzipped tar file, while the server goes on. It takes a path, so only the command line calls it. */
export async function backUp(core: Core, file: string): Promise<Result<BackedUp>> {
  const { dataDir } = core;
  const existing = statSync(file, { throwIfNoEntry: false });
  if (!existsSync(dirname(file)) || file.startsWith(join(dataDir, DATA_FOLDER.sandboxes) + sep))
    return refuse('refused', 'audit.badBackupPlace', { file });
  if (existing && !(existing.isFile() && (existing.size === 0 || (await beginsWith(file, MANIFEST)))))
    return refuse('refused', 'audit.wouldOverwrite', { file });

  // Beside the target, so that an earlier backup is replaced whole or not at all, and a full disk is not the server's.
  const folder = mkdtempSync(join(dirname(file), '.countersign-backup-'));
  let spool: Spool | undefined;
  try {
    spool = openSpool(join(folder, 'spool'));
    const done = await stage(core, { folder, spool });
    const archive = join(folder, 'archive');
    const names = [MANIFEST, ...Object.values(DATA_FOLDER)].filter((name) => existsSync(join(folder, name)));
    await pack(folder, names, archive, spool.entries());
    renameSync(archive, file);
    await syncFolder(dirname(file));
    return ok(done);
  } finally {
    spool?.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
