// The core's tests run on SQLite, and with “npm run test:postgres” on PostgreSQL. This is all that they know of the difference.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { onTestFinished, TestRunner } from 'vitest';
import { installationSecret } from '@/lib/kernel/installation-secret';
import { sqliteFileOf } from '@/lib/storage/open';
import { postgresProgram } from './postgres/cluster';
import { createDatabase, query, TEMPLATE, testServer } from './postgres/databases';

const urls = new Map<string, string>();

/** The data folder's PostgreSQL database, if this run is on that engine. It goes when the test ends. */
export async function databaseUrlOf(dataDir: string) {
  if (!testServer() || urls.has(dataDir) || existsSync(sqliteFileOf(dataDir))) return urls.get(dataDir);
  const { url, drop } = await createDatabase({ options: `TEMPLATE ${TEMPLATE}` });
  onTestFinished(drop);
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  await query(url, 'UPDATE installation SET folder = $1', [installationSecret(dataDir, 'database').toString('hex')]);
  urls.set(dataDir, url);
  return url;
}

/** The SQLite file, as anyone who has it could open it. A test that needs it is skipped on PostgreSQL. */
export function openSqliteFile(dataDir: string) {
  if (urls.has(dataDir)) TestRunner.getCurrentTest()!.context.skip('It opens the SQLite file.');
  const database = new Database(sqliteFileOf(dataDir));
  onTestFinished(() => void database.close());
  return database;
}

function run(program: string, ...args: string[]) {
  return execFileSync(postgresProgram(program), args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}

/** Runs SQL behind the product's back. With `unguarded`, as someone would who had first removed the triggers. */
export function runSql(dataDir: string, sql: string, { unguarded = false } = {}) {
  const url = urls.get(dataDir);
  if (url) return void run('psql', '-Xqc', `${unguarded ? 'SET session_replication_role = replica;' : ''}${sql}`, url);
  const database = openSqliteFile(dataDir);
  if (unguarded) {
    database.pragma('foreign_keys = OFF');
    const guards = database.prepare(`SELECT name FROM sqlite_schema WHERE type = 'trigger' AND name LIKE 'guard%'`);
    for (const name of guards.pluck().all()) database.exec(`DROP TRIGGER ${name}`);
  }
  database.exec(sql);
}

/** Whether this text is anywhere in SQLite's files, or in a dump of PostgreSQL. */
export function isStored(dataDir: string, text: string) {
  const url = urls.get(dataDir);
  if (url) return run('pg_dump', '--data-only', '--inserts', url).includes(text);
  return ['', '-wal'].some((end) => readFileSync(sqliteFileOf(dataDir) + end).includes(text));
}
