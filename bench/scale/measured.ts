import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { CLI } from '../support/paths';
import { awaitChild, startNode, stopNode } from '../support/processes';
import { printed } from '../support/server';
import { cpuMsOf, type Usage } from './cost';

const USAGE = pathToFileURL(join(import.meta.dirname, 'usage.mjs')).href;

/** The built command line. The fourth of `stdio` carries its usage: a pipe at its end, or a channel when asked. */
export function startMeasured(dataDir: string, args: string[], stdio: StdioOptions): ChildProcess {
  return startNode(['--import', USAGE, CLI, ...args], { stdio, env: { COUNTERSIGN_DATA: dataDir } });
}

const START_LIMIT_MS = 120_000;

/** `startMs` runs from starting the process until it says that it is ready. */
export async function serveMeasured(
  dataDir: string,
): Promise<{ server: ChildProcess; url: string; startMs: number; stop(): Promise<void> }> {
  const startedMs = performance.now();
  const server = startMeasured(dataDir, ['serve', '--port', '0', '--no-samples'], ['ignore', 'pipe', 'inherit', 'ipc']);
  const url = await awaitChild(server, 'The server', START_LIMIT_MS, printed(server, /ready at (\S+)\n/));
  const stop = (): Promise<void> => stopNode(server, () => server.kill('SIGTERM'));
  return { server, url, startMs: performance.now() - startedMs, stop };
}

export async function usageOf(server: ChildProcess): Promise<Usage & { rss: number }> {
  server.send('usage');
  return (await once(server, 'message'))[0] as Usage & { rss: number };
}

const QUIET_CPU_MS = 100;

/** Waits until the server has done its work in the background: the search index, the tallies, a check of the log. */
export async function untilQuiet(server: ChildProcess): Promise<void> {
  for (let before = -Infinity, now = 0; now - before > QUIET_CPU_MS;) {
    before = cpuMsOf(await usageOf(server));
    await sleep(2_000);
    now = cpuMsOf(await usageOf(server));
  }
}
