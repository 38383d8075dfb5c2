import { spawnSync } from 'node:child_process';

const LIMIT_MS = 20 * 60_000;

/** All that npm prints goes to standard error, so that standard output holds only the report. */
export function npm(folder: string, ...args: string[]): void {
  const { status, error } = spawnSync('npm', args, {
    cwd: folder,
    stdio: ['ignore', process.stderr, process.stderr],
    timeout: LIMIT_MS,
    // On Windows npm is a batch file.
    shell: process.platform === 'win32',
  });
  if (status !== 0) throw new Error(`“npm ${args.join(' ')}” failed in ${folder}. ${error?.message ?? ''}`);
}
