import { appendFileSync, existsSync, mkdirSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { Context } from '@/lib/kernel/context';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { replaceFile } from '@/lib/kernel/durable';
import { echo } from '@/lib/kernel/parse';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Anchor } from '@/lib/log/chain-check';
import { advanceCheckpoint, type Checkpoint } from '@/lib/log/checkpoints';
import { startFlawList } from './report';
import { walkChain } from './walk-chain';
import { git, readWitnessed, witnessFileOf } from './witness-repository';

export interface Witnessed {
  checkpoint: Checkpoint;
  folder: string;
  /** Missing when the witness already had this head. */
  commit?: string;
}

/** A folder that does not exist, or is in no repository, becomes a repository of its own. */
async function openRepository(folder: string): Promise<void> {
  const isNew = !existsSync(folder);
  mkdirSync(folder, { recursive: true });
  if (isNew || !(await git(folder, 'rev-parse', '--git-dir').catch(() => ''))) await git(folder, 'init', '--quiet');
}

async function commitCheckpoint(folder: string, checkpoint: Checkpoint): Promise<string> {
  const file = witnessFileOf(checkpoint.workspace);
  appendFileSync(join(folder, file), `${JSON.stringify(checkpoint)}\n`, { flush: true });
  // A server's account often has no git identity, and a commit needs one.
  const named = await git(folder, 'config', 'user.email').catch(() => '');
  const identity = named ? [] : ['-c', 'user.name=Countersign', '-c', 'user.email=witness@countersign.invalid'];
  await git(folder, 'add', '--force', '--', file);
  await git(
    folder,
    ...identity,
    'commit',
    '--quiet',
    '--message',
    `Witness event ${checkpoint.seq} of ${checkpoint.workspace}`,
    '--',
    file,
  );
  return git(folder, 'rev-parse', 'HEAD');
}

async function witnessIn(context: Context, folder: string, push: boolean): Promise<Result<Witnessed>> {
  const { store, workspaceId, dataDir } = context;
  const anchors: Anchor[] = [];
  for await (const { seq, hash, at } of readWitnessed(folder, workspaceId))
    anchors.push({ seq, hash, at, source: 'witness' });
  const checkpoint = await advanceCheckpoint(context, workspaceId);
  if (!checkpoint) return refuse('refused', 'audit.notSigned');

  // A witness must never vouch for a log that contradicts what it has already seen.
  const { complain, report } = startFlawList();
  const events = await store.snapshot((from) => walkChain({ from, workspaceId, complain }, anchors));
  const [flaw] = report({ events }).flaws;
  if (flaw) return about(refuse('refused', 'audit.notWitnessed'), { cause: flaw });

  const commit = anchors.some(({ seq }) => seq === checkpoint.seq)
    ? undefined
    : await commitCheckpoint(folder, checkpoint);
  await replaceFile(join(dataDir, DATA_FOLDER.witness), `${JSON.stringify({ folder })}\n`);
  if (push) await git(folder, 'push', '--quiet');
  return ok({ checkpoint, folder, commit });
}

/** Commits the log's head to a git repository, and remembers that one. It takes a path, so only the command line calls it. */
export async function witness(
  context: Context,
  folder: string,
  { push }: { push: boolean },
): Promise<Result<Witnessed>> {
  const inData = (path: string): boolean =>
    [context.dataDir, realpathSync(context.dataDir)].some((data) => `${path}${sep}`.startsWith(`${data}${sep}`));
  if (inData(folder) || (existsSync(folder) && inData(realpathSync(folder))))
    return refuse('refused', 'audit.witnessInData', { folder });
  try {
    await openRepository(folder);
    return await witnessIn(context, folder, push);
  } catch (error) {
    const { stderr, message } = error as Error & { stderr?: string };
    return refuse('unavailable', 'audit.gitFailed', { folder, fault: echo(stderr?.trim() || message, 400) });
  }
}
