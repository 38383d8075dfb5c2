import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { and, eq, inArray } from 'drizzle-orm';
import type { Transaction } from '@/db/store';
import { contextFor } from '@/lib/access/context';
import { readCard } from '@/lib/harness/cards';
import { setHalt } from '@/lib/harness/halt';
import { findHolder, takeHolds } from '@/lib/harness/holds';
import { conclude } from '@/lib/harness/outcome';
import { WAITING } from '@/lib/harness/transitions';
import { COMMAND_LINE, type Context, type Core } from '@/lib/kernel/context';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { syncFolder } from '@/lib/kernel/durable';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { nextSeq, record } from '@/lib/log/append';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { unpackInto } from './archive';
import { BACKUP_FORMAT, MANIFEST, type Manifest } from './backup';
import { flushAll } from './flush';

const UNPACKING = '.restoring';
/** A fresh mount has this, and is still empty. */
const HARMLESS = ['lost+found', UNPACKING];

export interface Restored {
  backedUpAt: string;
  /** Waiting writes to outside systems, which a person now has to settle. */
  unknown: number;
}

/** A restored sandbox is as it was at the backup. An outside system is not, so a write that was waiting then may have run. */
async function doubtOutsideWrites(tx: Transaction, context: Context): Promise<number> {
  const {
    db,
    t: { actions },
    workspaceId,
  } = tx;
  let count = 0;
  for (const action of await db
    .select()
    .from(actions)
    .where(and(eq(actions.workspaceId, workspaceId), inArray(actions.state, [...WAITING, 'applying'])))) {
    const card = await readCard(tx, action);
    if (!card.outside) continue;
    for (const target of card.scope)
      if (!(await findHolder(tx, workspaceId, [target]))) await takeHolds(tx, action.id, [target]);
    await conclude(tx, context, action, card, {
      state: 'unknown',
      why: { id: 'recovery.restored' },
      stop: 'idempotency_unproven',
    });
    count++;
  }
  return count;
}

async function markRestored(core: Core, backedUpAt: string): Promise<Restored> {
  const { db, t } = core.store.reader;
  let unknown = 0;
  for (const { id } of await db.select({ id: t.workspaces.id }).from(t.workspaces)) {
    const context = contextFor(core, COMMAND_LINE, id);
    unknown += await core.store.write(id, async (tx) => {
      await record(tx, context, {
        type: 'installation.restored',
        data: { backedUpAt, events: (await nextSeq(tx)) - 1 },
      });
      await setHalt(tx, context, null, `Restored from a backup made at ${backedUpAt}.`);
      return doubtOutsideWrites(tx, context);
    });
    await advanceCheckpoint(core, id);
  }
  return { backedUpAt, unknown };
}

async function unpack(file: string, folder: string): Promise<Manifest | Refusal> {
  const names: string[] = [MANIFEST, ...Object.values(DATA_FOLDER)];
  try {
    await unpackInto(folder, file, names);
    if (!existsSync(join(folder, MANIFEST)) || !existsSync(join(folder, DATA_FOLDER.database)))
      return refuse('invalid_input', 'audit.notABackup', { file, fault: 'it holds other files' });
    const manifest = JSON.parse(readFileSync(join(folder, MANIFEST), 'utf8')) as Manifest;
    return manifest.format === BACKUP_FORMAT
      ? manifest
      : refuse('invalid_input', 'audit.newerBackup', { file, format: echo(manifest.format) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOSPC') throw error;
    if ((error as Error).message === 'incorrect header check')
      return refuse('invalid_input', 'audit.notGzip', { file });
    return refuse('invalid_input', 'audit.notABackup', { file, fault: echo((error as Error).message) });
  }
}

/**
 * Restores a backup into an empty data folder, and leaves it halted. The work is done in a folder apart and the
 * database is moved in last, so that an interrupted restore never leaves one that agents could use.
 */
export async function restore(
  file: string,
  dataDir: string,
  openCore: (dataDir: string) => Promise<Core>,
): Promise<Result<Restored>> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const [inTheWay] = readdirSync(dataDir).filter((name) => !HARMLESS.includes(name));
  if (inTheWay !== undefined) return refuse('refused', 'audit.notEmpty', { folder: dataDir, name: inTheWay });

  const folder = join(dataDir, UNPACKING);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { mode: 0o700 });
  try {
    const manifest = await unpack(file, folder);
    if ('problem' in manifest) return manifest;
    const core = await openCore(folder);
    const restored = await markRestored(core, manifest.at).finally(() => core.store.close());
    await flushAll(folder);
    const { database, ...others } = DATA_FOLDER;
    for (const name of [...Object.values(others), database])
      if (existsSync(join(folder, name))) renameSync(join(folder, name), join(dataDir, name));
    await syncFolder(dataDir);
    return ok(restored);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
