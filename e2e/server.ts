import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

const CLI = join(import.meta.dirname, '../dist/cli.js');

export interface ServerOptions {
  samples?: boolean;
  env?: Record<string, string>;
  port?: number;
  /** Put in the data folder before the first start. */
  files?: Record<string, string>;
}

export interface Server {
  url: string;
  dataDir: string;
  /** The first-admin link that the latest start printed, if it printed one. */
  setupLink?: string;
  /** All that the server has written to standard output and standard error. */
  output: string;
  /** Runs a command on this server's data folder. */
  cli(...args: string[]): Promise<{ status: number; stdout: string; stderr: string }>;
  /** The same, with more in its environment. */
  cliWith(env: Record<string, string>, ...args: string[]): ReturnType<Server['cli']>;
  /** A new token, made by the command line. */
  token(role: string, name?: string): Promise<string>;
  stop(signal?: NodeJS.Signals): Promise<void>;
  /** Stops it if it runs, and starts it again on the same port. `SIGKILL` makes that a crash. */
  restart(signal?: NodeJS.Signals): Promise<void>;
  /** Stops it, and deletes its data. */
  remove(): Promise<void>;
}

/** The production build, in a process and a data folder of its own. */
export async function startServer({ samples = false, env, port = 0, files = {} }: ServerOptions = {}): Promise<Server> {
  const dataDir = mkdtempSync(join(tmpdir(), 'countersign-e2e-'));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(dataDir, name), content);
  // A developer's own settings must not lead a test to their data.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('COUNTERSIGN_'));
  const run = (args: string[], more = {}) =>
    spawn(process.execPath, [CLI, ...args], {
      env: { ...Object.fromEntries(inherited), COUNTERSIGN_DATA: dataDir, ...env, ...more },
    });
  let child: ChildProcess;

  async function start() {
    const started = (child = run(['serve', '--port', String(port), ...(samples ? [] : ['--no-samples'])]));
    let printed = '';
    started.stderr.setEncoding('utf8').on('data', (chunk) => (server.output += chunk));
    server.url = await new Promise<string>((resolve, reject) => {
      started.on('close', (status) => reject(new Error(`The server ended with status ${status}:\n${server.output}`)));
      started.stdout.setEncoding('utf8').on('data', (chunk) => {
        server.output += chunk;
        printed += chunk;
        const url = /ready at (\S+)\n/.exec(printed)?.[1];
        if (url) resolve(url);
      });
    });
    // The link is printed with the address, before any request can be answered.
    port ||= Number(new URL(server.url).port);
    await fetch(`http://127.0.0.1:${port}/api/v1/health`, { headers: { connection: 'close' } });
    server.setupLink = /http\S+\/join\/\w+/.exec(printed)?.[0];
  }

  const server: Server = {
    url: '',
    dataDir,
    output: '',
    cli: (...args) => server.cliWith({}, ...args),
    async cliWith(more, ...args) {
      const command = run(args, more);
      const [stdout, stderr, [status]] = await Promise.all([
        text(command.stdout),
        text(command.stderr),
        once(command, 'close'),
      ]);
      return { status, stdout, stderr };
    },
    async token(role, name = role) {
      const { status, stdout, stderr } = await server.cli('token', 'create', '--role', role, '--name', name);
      if (status !== 0) throw new Error(stderr);
      return stdout.trim();
    },
    async stop(signal = 'SIGTERM') {
      if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'close');
    },
    async restart(signal) {
      await server.stop(signal);
      await start();
    },
    async remove() {
      await server.stop('SIGKILL');
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
  await start().catch(async (error) => {
    await server.remove();
    throw error;
  });
  return server;
}
