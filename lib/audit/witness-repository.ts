import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { DATA_FOLDER } from '@/lib/kernel/data-folder';
import { parseCheckpoint, type Checkpoint } from '@/lib/log/checkpoints';

/** In a git hook these would point every command at the hook's own repository. */
const ENVIRONMENT = {
  ...process.env,
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_TERMINAL_PROMPT: '0',
};

export async function git(folder: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)('git', ['-C', folder, ...args], { env: ENVIRONMENT })).stdout.trim();
}

export function witnessFileOf(workspaceId: string): string {
  return `${workspaceId}.checkpoints.jsonl`;
}

/** The witness that the operator has named: in the environment, or else the last that `witness` was given. */
export function usualWitness(dataDir: string): string | undefined {
  const file = join(dataDir, DATA_FOLDER.witness);
  if (process.env.COUNTERSIGN_WITNESS) return process.env.COUNTERSIGN_WITNESS;
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as { folder: string }).folder : undefined;
}

/** Every checkpoint that was ever committed, on any branch. A later commit that removes one hides nothing. */
export async function* readWitnessed(folder: string, workspaceId: string): AsyncGenerator<Checkpoint> {
  const options = [
    '--all',
    '--full-history',
    '--format=',
    '--patch',
    '--unified=0',
    '--text',
    '--no-color',
    '--no-ext-diff',
    '--no-textconv',
  ];
  const log = spawn('git', ['-C', folder, 'log', ...options, '--', witnessFileOf(workspaceId)], {
    env: ENVIRONMENT,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(log, 'close').catch(() => [-1]);
  for await (const line of createInterface({ input: log.stdout })) {
    const checkpoint = line.startsWith('+{') ? parseCheckpoint(line.slice(1)) : undefined;
    if (checkpoint) yield checkpoint;
  }
  if ((await ended)[0] !== 0) throw new Error(`git could not read ${folder}.`);
}
