import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { TIMED_OUT, within } from '@/lib/kernel/time';

export interface Launch {
  stdio: StdioOptions;
  env?: Record<string, string>;
  /** The file that gets a CPU profile when the process ends. */
  profile?: { folder: string; name: string };
}

const STOP_LIMIT_MS = 30_000;

/** A developer's settings must neither lead to their own data nor switch on the peer's tracing, which calls out. */
const PRIVATE_SETTING = /^(COUNTERSIGN|LANGCHAIN|LANGSMITH|LANGGRAPH|OTEL)_/i;

const running = new Set<ChildProcess>();

// Registered on import, and so ahead of the handler that deletes the folders in which these processes write.
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** Plain Node, without the TypeScript loader that runs this file. */
export function startNode(args: string[], { stdio, env, profile }: Launch): ChildProcess {
  const inherited = Object.entries(process.env).filter(([name]) => !PRIVATE_SETTING.test(name));
  const flags = profile
    ? ['--cpu-prof', `--cpu-prof-dir=${profile.folder}`, `--cpu-prof-name=${profile.name}.cpuprofile`]
    : [];
  const child = spawn(process.execPath, [...flags, ...args], {
    stdio,
    env: { ...Object.fromEntries(inherited), NODE_ENV: 'production', ...env },
  });
  running.add(child);
  return child.on('exit', () => running.delete(child));
}

/** Asks first, because a process that is killed writes no profile. */
export async function stopNode(child: ChildProcess, ask: () => unknown): Promise<void> {
  if (!running.has(child)) return;
  const ended = once(child, 'exit');
  ask();
  if ((await within(STOP_LIMIT_MS, ended)) === TIMED_OUT) child.kill('SIGKILL');
  await ended;
}

/** Waits for something that a child does, and fails if the child ends or hangs instead. */
export async function awaitChild<T>(child: ChildProcess, what: string, limitMs: number, work: Promise<T>): Promise<T> {
  const waiting = new AbortController();
  const ended = async (): Promise<never> => {
    if (running.has(child)) await once(child, 'exit', { signal: waiting.signal });
    throw new Error(`${what} ended early, with ${child.signalCode ?? `status ${child.exitCode}`}.`);
  };
  try {
    const result = await within(limitMs, Promise.race([work, ended()]));
    if (result !== TIMED_OUT) return result;
    child.kill('SIGKILL');
    throw new Error(`${what} gave no answer in ${limitMs / 1000} s.`);
  } finally {
    waiting.abort();
  }
}
