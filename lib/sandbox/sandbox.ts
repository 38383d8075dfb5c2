import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Change, Inspection, Plan, PreparedWrite } from '@/lib/kernel/tool';
import { makeFolder, syncFolder, writeNewFile } from '@/lib/kernel/durable';
import { refuseOutside } from './paths';
import { holds, readTarget } from './read-target';

// Changing a name waits for no flush, and takes less of this thread's time than handing it to the thread pool would.

export function sandboxOf(dataDir: string, workspaceId: string): string {
  return join(dataDir, DATA_FOLDER.sandboxes, workspaceId);
}

/** Drafts wait beside the sandboxes, on the same file system and outside them all, so no result is ever seen half written. */
function stagingIn(sandboxes: string): string {
  return join(sandboxes, '.staging');
}

/** Far longer than a write keeps one. If a write does still need it, that write fails with no effect. */
const DRAFT_LIFE_MS = 10 * 60_000;

/** Removes the drafts that a crash has left. They are no evidence, since each one's card holds the same bytes. */
export function clearOldDrafts(dataDir: string, nowMs: number): void {
  const staging = stagingIn(join(dataDir, DATA_FOLDER.sandboxes));
  for (const name of fs.existsSync(staging) ? fs.readdirSync(staging) : []) {
    const draft = join(staging, name);
    if ((fs.statSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? nowMs) < nowMs - DRAFT_LIFE_MS)
      fs.rmSync(draft, { force: true });
  }
}

/** Does to a scrap what each approved write does to its draft. It throws if the data folder's volume cannot. */
export async function tryStaging(dataDir: string): Promise<void> {
  const draft = join(stagingIn(join(dataDir, DATA_FOLDER.sandboxes)), randomUUID());
  await makeFolder(dirname(draft));
  await writeNewFile(draft, '');
  try {
    fs.linkSync(draft, `${draft}.linked`);
    fs.unlinkSync(`${draft}.linked`);
  } finally {
    fs.unlinkSync(draft);
  }
}

function onlyChange({ changes }: Plan): Change {
  if (changes.length !== 1 || !changes[0]) throw new Error('A file write has exactly one change.');
  return changes[0];
}

export function planFile(root: string, path: string, after: string | null): Result<Plan> {
  const target = readTarget(root, path);
  if (target.kind === 'link') return refuseOutside(path, 'link');
  if (target.kind !== 'absent' && target.kind !== 'text') {
    return about(
      refuse('refused', 'sandbox.cannotShow', { path: echo(path), kind: target.kind, limit: LIMITS.fileBytes }),
      { recovery: 'person' },
    );
  }
  const before = target.kind === 'text' ? target.text : null;
  return ok({
    scope: [path],
    changes: [{ target: path, before, after }],
    rollback: before === null ? 'delete_file' : 'restore_file',
  });
}

export function inspectFile(root: string, plan: Plan): Inspection {
  const { target: path, before, after } = onlyChange(plan);
  const target = readTarget(root, path);
  return {
    applied: holds(target, after),
    untouched: holds(target, before),
    digest: 'digest' in target ? target.digest : null,
    content: target.kind === 'text' ? target.text : target.kind === 'absent' ? null : undefined,
  };
}

export function flushFile(root: string, plan: Plan): Promise<void> {
  return syncFolder(dirname(join(root, onlyChange(plan).target)));
}

/** Puts the new bytes on disk as a draft. Applying is then a single change of name, which happens whole or not at all. */
export async function prepareFile(root: string, plan: Plan): Promise<PreparedWrite> {
  const { target, before, after } = onlyChange(plan);
  const file = join(root, target);
  const draft = join(stagingIn(dirname(root)), randomUUID());
  let drafted = after !== null;
  const dispose = async (): Promise<void> => {
    if (drafted) fs.unlinkSync(draft);
  };

  if (after !== null) {
    // Any await before the draft is on its way would let the intent's commit go first.
    if (!fs.existsSync(dirname(draft))) await makeFolder(dirname(draft));
    await writeNewFile(draft, after).catch((error: unknown) => {
      fs.rmSync(draft, { force: true });
      throw error;
    });
  }

  async function apply(): Promise<'applied' | 'target_changed'> {
    if (after === null) {
      fs.unlinkSync(file);
    } else if (before !== null) {
      fs.renameSync(draft, file);
      drafted = false;
    } else {
      await makeFolder(dirname(file));
      try {
        // Unlike a rename, a link cannot replace a file that has appeared since the recheck.
        fs.linkSync(draft, file);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EEXIST') return 'target_changed';
        throw error;
      }
    }
    await syncFolder(dirname(file));
    return 'applied';
  }

  return { apply, dispose };
}
