import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { postgresProgram } from '../../test/postgres/cluster';
import { watchDisk } from './disk';

const CLI = join(import.meta.dirname, '../../dist/cli.js');
const PRELOAD = pathToFileURL(join(import.meta.dirname, 'preload.mjs')).href;

export const ACTORS = { ada: 'agent', bot: 'agent', rae: 'reviewer', roy: 'reviewer' };

/** One data folder, and the production server started on it again and again. */
export async function install(databaseUrl = '') {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-crash-'));
  const dataDir = join(folder, 'data');
  const journal = join(folder, 'journal');
  // A developer's own settings must not lead a test to their data.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('COUNTERSIGN_'));
  const env = {
    ...Object.fromEntries(inherited),
    COUNTERSIGN_DATA: dataDir,
    COUNTERSIGN_DATABASE_URL: databaseUrl,
    CRASH_JOURNAL: journal,
    CRASH_PSQL: postgresProgram('psql'),
  };
  const disk = watchDisk(join(dataDir, 'workspaces/default'), journal);
  const lives = [];
  const running = new Set<() => Promise<void>>();

  const cli = (...args) =>
    new Promise<string>((resolve, reject) =>
      execFile(process.execPath, [CLI, ...args], { env, maxBuffer: Infinity }, (error, stdout) =>
        // A broken verdict comes with status 1, and is the caller's to judge.
        error && !stdout ? reject(error) : resolve(stdout),
      ),
    );

  async function start() {
    const life = { startedAt: Date.now(), endedAt: Infinity };
    lives.push(life);
    const child = fork(CLI, ['serve', '--port', '0', '--no-samples'], {
      env,
      execArgv: ['--import', PRELOAD],
      silent: true,
    });
    let output = '';
    child.stderr.setEncoding('utf8').on('data', (chunk) => (output += chunk));
    const ended = once(child, 'close').then(([status, signal]) => {
      life.endedAt = Date.now();
      running.delete(kill);
      if (signal !== 'SIGKILL') throw new Error(`The server ended by itself, with ${signal ?? status}:\n${output}`);
      disk.settleCallsOf(child.pid);
      if (running.size === 0) disk.look();
    });
    const kill = () => (child.kill('SIGKILL'), ended);
    running.add(kill);
    const ready = new Promise<string>((resolve) =>
      child.stdout.setEncoding('utf8').on('data', (chunk) => {
        output += chunk;
        const url = /ready at (\S+)\n/.exec(output)?.[1];
        if (url) resolve(url);
      }),
    );
    return {
      url: await Promise.race([ready, ended]),
      startedAt: life.startedAt,
      /** The first-admin link, once it has been printed. */
      setupLink: () => /http\S+\/join\/\w+/.exec(output)?.[0],
      /** Resolves once the server has been killed and results/ has been looked at. */
      ended,
      kill,
      /** Gives the preload an order, and waits for its answer. */
      async order(order, details = {}) {
        child.send({ order, ...details });
        const [message] = await Promise.race([once(child, 'message'), ended.then(() => [{}])]);
        return message.answer;
      },
    };
  }

  const tokens = Object.entries(ACTORS).map(async ([name, role]) => [
    name,
    (await cli('token', 'create', '--role', role, '--name', name)).trim(),
  ]);

  return {
    folder,
    dataDir,
    onPostgres: databaseUrl !== '',
    tokens: Object.fromEntries(await Promise.all(tokens)),
    disk,
    lives,
    cli,
    start,
    stop: () => Promise.allSettled([...running].map((kill) => kill())),
    remove: () => rmSync(folder, { recursive: true, force: true }),
  };
}
