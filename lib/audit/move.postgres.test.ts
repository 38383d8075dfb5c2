import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Store } from '@/db/store';
import { verbs } from '@/lib/countersign';
import { openStore, sqliteFileOf } from '@/lib/storage/open';
import { databaseUrlOf } from '@/test/engine';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { createDatabase } from '@/test/postgres/databases';
import { world } from '@/test/world';
import { moveToPostgres } from './move';

async function everyRow({ reader: { db, t } }: Store) {
  const rows = Object.values(t).map(async (table) => (await db.select().from(table)).map((row) => JSON.stringify(row)));
  return (await Promise.all(rows)).map((each) => each.sort());
}

async function onSqlite() {
  const dataDir = temporaryFolder();
  await (await openStore(dataDir)).close();
  const w = await world(dataDir);
  await w.ticket({ description: 'I was charged twice. 重复扣款 "{NULL}", \\N \\ 😀\r\n', title: 'NULL' });
  await must(w.approve((await must(w.run())).submission.action!));
  const link = await must(verbs.createInvitation(w.admin, { role: 'reviewer' }));
  const person = { name: 'Joined', email: 'joined@example.com', password: 'long enough to pass' };
  await must(verbs.join(w.core, { secret: link.path.split('/').at(-1)!, ...person }));
  const { url, drop } = await createDatabase();
  onTestFinished(drop);
  return { w, dataDir, url, person, waiting: await w.request('results/waiting.txt') };
}

test('an installation moves whole, and goes on where it was', async () => {
  const { w, dataDir, url, person, waiting } = await onSqlite();
  const before = await everyRow(w.core.store);
  await w.core.store.close();

  const { kept } = await must(moveToPostgres(dataDir, url));

  const store = await openStore(dataDir, url);
  expect(await everyRow(store).finally(store.close)).toEqual(before);
  expect([existsSync(kept), existsSync(sqliteFileOf(dataDir))]).toEqual([true, false]);
  const moved = await world(dataDir, { databaseUrl: url });
  await must(verbs.authenticateToken(moved.core, w.agent.token));
  await must(verbs.signIn(moved.core, { email: person.email, password: person.password }));
  expect((await must(moved.approve(waiting))).state).toBe('done');
  expect(await must(verbs.verifyLog(moved.admin, {}))).toMatchObject({ verdict: 'intact' });
});

test('nothing moves while the file is in use, or into a database that has an installation', async () => {
  const { w, dataDir, url } = await onSqlite();
  const other = await world();

  await refusal(moveToPostgres(dataDir, url), 'in_progress');
  await w.core.store.close();
  await refusal(moveToPostgres(dataDir, (await databaseUrlOf(other.dataDir))!), 'refused');
  await refusal(moveToPostgres(other.dataDir, url), 'not_found');

  for (const { admin } of [other, await world(dataDir)])
    expect(await must(verbs.verifyLog(admin, {}))).toMatchObject({ verdict: 'intact' });
});

test('a move that was cut short after the copy can be run again', async () => {
  const { w, dataDir, url } = await onSqlite();
  await w.core.store.close();
  const { kept } = await must(moveToPostgres(dataDir, url));
  renameSync(kept, sqliteFileOf(dataDir));
  rmSync(join(dataDir, 'stored-in-postgresql'));

  await must(moveToPostgres(dataDir, url));

  const moved = await world(dataDir, { databaseUrl: url });
  expect(await must(verbs.verifyLog(moved.admin, {}))).toMatchObject({ verdict: 'intact' });
});
