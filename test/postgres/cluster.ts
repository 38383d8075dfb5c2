import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

const DEBIAN = '/usr/lib/postgresql';

/** One of PostgreSQL's programs. Debian keeps the server's off the PATH. */
export function postgresProgram(name: string) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  return versions.map((version) => join(DEBIAN, version, 'bin', name)).find(existsSync) ?? name;
}

/** PostgreSQL refuses to run as root. */
function owner() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A PostgreSQL server of the test's own, on loopback. Unless it is `durable`, it does not wait for the disk. */
export async function startCluster({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'countersign-postgres-'));
  const as = owner();
  if (as) chownSync(folder, as.uid, as.gid);
  const data = join(folder, 'data');
  const port = await freePort();
  const run = (program: string, ...args: string[]) =>
    promisify(execFile)(postgresProgram(program), ['-D', data, ...args], { ...as, cwd: folder }).catch((error) => {
      throw error.code === 'ENOENT'
        ? new Error(`These tests need PostgreSQL’s “${program}”. Install its server.`)
        : error;
    });
  const options = `-p ${port} -h 127.0.0.1 -k ${folder} -c fsync=${durable ? 'on' : 'off'}`;
  const start = () => run('pg_ctl', '--log', join(folder, 'log'), '--options', options, 'start');
  /** `immediate` is a crash: the next start replays the write-ahead log. */
  const stop = (mode: 'fast' | 'immediate') => run('pg_ctl', '--mode', mode, 'stop');

  // A locale that sorts otherwise than SQLite does, as most real databases have.
  const locale = ['--encoding', 'UTF8', '--locale', 'C', '--locale-provider', 'icu', '--icu-locale', 'en-US'];
  await run('initdb', '--username', 'countersign', '--auth', 'trust', '--no-sync', ...locale);
  await start();
  return {
    url: `postgres://countersign@127.0.0.1:${port}/postgres`,
    start,
    stop,
    async remove() {
      await stop('immediate').catch(() => undefined);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
