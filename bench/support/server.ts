import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Role } from '@/lib/kernel/roles';
import { CLI } from './paths';
import { awaitChild, startNode, stopNode, type Launch } from './processes';

export interface Server {
  url: string;
  stop(): Promise<void>;
}

const LIMIT_MS = 120_000;

/** A data folder, alone or with its PostgreSQL database. */
type Data = string | { folder: string; databaseUrl: string };

function startCommand(data: Data, args: string[], profile?: Launch['profile']): ChildProcess {
  return startNode([CLI, ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env:
      typeof data === 'string'
        ? { COUNTERSIGN_DATA: data }
        : { COUNTERSIGN_DATA: data.folder, COUNTERSIGN_DATABASE_URL: data.databaseUrl },
    profile,
  });
}

export function printed(child: ChildProcess, pattern: RegExp): Promise<string> {
  let output = '';
  return new Promise((resolve) => {
    child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
      const found = pattern.exec((output += chunk))?.[1];
      if (found) resolve(found);
    });
  });
}

export async function createToken(data: Data, role: Role, name: string = role): Promise<string> {
  const child = startCommand(data, ['token', 'create', '--role', role, '--name', name]);
  let output = '';
  child.stdout?.setEncoding('utf8').on('data', (chunk: string) => (output += chunk));
  const [status] = await once(child, 'close', { signal: AbortSignal.timeout(LIMIT_MS) });
  if (status !== 0) throw new Error(`“token create” ended with status ${status}.`);
  return output.trim();
}

/** The production build, started as a user starts it. */
export async function startServer(data: Data, profile?: Launch['profile']): Promise<Server> {
  const child = startCommand(data, ['serve', '--port', '0', '--no-samples'], profile);
  const url = await awaitChild(child, 'The server', LIMIT_MS, printed(child, /ready at (\S+)\n/));
  return { url, stop: () => stopNode(child, () => child.kill('SIGTERM')) };
}
