import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CLI } from '../support/paths';
import { startNode } from '../support/processes';
import type { Usage } from './cost';

const USAGE = pathToFileURL(join(import.meta.dirname, 'usage.mjs')).href;

/** The built command line. The fourth of `stdio` carries its usage: a pipe at its end, or a channel when asked. */
export function startMeasured(dataDir: string, args: string[], stdio: StdioOptions): ChildProcess {
  return startNode(['--import', USAGE, CLI, ...args], { stdio, env: { COUNTERSIGN_DATA: dataDir } });
}

export async function usageOf(server: ChildProcess): Promise<Usage> {
  server.send('usage');
  return (await once(server, 'message'))[0] as Usage;
}
