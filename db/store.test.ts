import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { openCore, verbs } from '@/lib/countersign';
import { install, must, refusal, temporaryFolder } from '@/test/installation';
import { world } from '@/test/world';
import type { Transaction } from './store';

const add = ({ db, t }: Transaction, id: string) =>
  db
    .insert(t.workspaces)
    .values({ id, policyVersion: 0, rulesVersion: 0, toolsVersion: 0, contractVersion: 0, halts: [], createdAt: 0 });

test('a job that fails is undone alone, and nobody is answered or read before the commit', async () => {
  const { store } = (await install()).core;
  const ids = async () => (await store.reader.db.select().from(store.reader.t.workspaces)).map(({ id }) => id).sort();
  let commits = 0;
  store.onCommit(() => commits++);

  const results = await Promise.allSettled([
    store.write('a', (tx) => add(tx, 'a')).then(ids),
    store.write('b', (tx) => add(tx, 'b').then(() => Promise.reject(new Error('changed its mind')))),
    store.write('c', (tx) => add(tx, 'c').then(ids)),
  ]);

  expect(results).toMatchObject([
    { value: expect.arrayContaining(['a']) },
    { reason: { message: 'changed its mind' } },
    { value: expect.not.arrayContaining(['b', 'c']) },
  ]);
  expect(await ids()).toEqual(['a', 'c', 'default']);
  expect(commits).toBeGreaterThan(0);
});

test('a write inside a write is refused, and the reader cannot write', async () => {
  const { store } = (await install()).core;

  await expect(store.write('a', () => store.write('a', async () => 1))).rejects.toThrow('inside write()');
  await expect(add({ ...store.reader, workspaceId: 'a' }, 'a')).rejects.toThrow();
});

test('a write waits for another process, while reading goes on', async () => {
  const w = await world();
  const other = w.database();
  other.exec('BEGIN IMMEDIATE');

  const saving = w.ticket();
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect((await must(verbs.listTickets(w.admin, {}))).items).toEqual([]);
  other.exec('COMMIT');

  expect((await saving).version).toBe(1);
});

test('a log insert that fails undoes the change that it records', async () => {
  const w = await world();
  await w.ticket();
  const action = await w.request('results/a');
  const database = w.database();
  const tables = database
    .prepare(`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('search_index', 'search_words')`)
    .pluck()
    .all();
  const everything = () => tables.map((table) => database.prepare(`SELECT * FROM ${table}`).all());
  const before = everything();
  const failOn = (type: string) =>
    database.exec(
      `DROP TRIGGER IF EXISTS fail; CREATE TRIGGER fail BEFORE INSERT ON events WHEN NEW.type = '${type}' BEGIN SELECT RAISE(ABORT, 'no'); END`,
    );

  for (const [type, attempt] of [
    ['ticket.saved', () => verbs.saveTicket(w.admin, { key: 'T-2', description: 'x' })],
    ['action.requested', () => w.run()],
    ['action.applying', () => w.approve(action)],
    ['action.rejected', () => w.decide(action, 'reject')],
    ['action.revised', () => verbs.reviseAction(w.agent, { actionId: action.id, fingerprint: action.fingerprint })],
    ['stop.opened', () => w.call('../x')],
    ['action.stale', () => verbs.applyPolicy(w.admin, { yaml: 'tools: {}' })],
    ['token.created', () => verbs.createToken(w.admin, { role: 'agent', name: 'new' })],
    ['halt.set', () => verbs.halt(w.admin, { reason: 'x' })],
  ] as const) {
    failOn(type);
    expect(await refusal(attempt(), 'unavailable')).toMatchObject({ recovery: 'retry' });
    expect([type, everything(), w.files()]).toEqual([type, before, {}]);
  }
  database.exec('DROP TRIGGER fail');
  await must(w.approve(action));
  expect((await must(verbs.verifyLog(w.admin, {}))).verdict).toBe('intact');
});

test('scrubbing leaves no copy of an overwritten value, even of rows that have moved between pages', async () => {
  const w = await world();
  w.database().exec(`
    CREATE TABLE jottings (id INTEGER PRIMARY KEY, growing TEXT, words TEXT);
    WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 3000)
    INSERT INTO jottings SELECT id, '', 'unwanted' || hex(zeroblob(id % 400)) FROM n;
    UPDATE jottings SET growing = hex(zeroblob(id % 100));
    UPDATE jottings SET words = '';
  `);
  expect(w.stores('unwanted')).toBe(true);

  expect([await w.core.store.scrub(), w.stores('unwanted')]).toEqual([true, false]);
});

test('a data folder from a newer version is refused, and left as it is', async () => {
  const dataDir = temporaryFolder();
  new Database(join(dataDir, 'countersign.db')).exec('PRAGMA user_version = 999').close();

  await expect(openCore({ dataDir })).rejects.toThrow('has format 999');
});
