import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import pg from 'pg';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { LEASE_MS } from '@/lib/harness/apply';
import { sweep } from '@/lib/harness/sweep';
import { openStore } from '@/lib/storage/open';
import { databaseUrlOf, runSql } from '@/test/engine';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { createDatabase, query } from '@/test/postgres/databases';
import { latch, world } from '@/test/world';

async function twoNodes() {
  const one = await world();
  return { one, two: await world(one.dataDir), url: (await databaseUrlOf(one.dataDir))! };
}

async function emptyDatabase(options?: string) {
  const { url, drop } = await createDatabase({ options });
  onTestFinished(drop);
  return url;
}

const cutConnections = (url: string) =>
  query(
    url,
    'SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
  );

describe('two nodes', () => {
  test('make one action of one key, one effect of two approvals, and one chain', async () => {
    const { one, two } = await twoNodes();

    const keys = Array.from({ length: 20 }, (_, index) => `key-${index}`);
    const onBoth = await Promise.all(
      keys.map((key) => Promise.all([one, two].map((w) => w.request(`results/${key}`, key, { idempotencyKey: key })))),
    );
    await Promise.all(onBoth.flatMap(([action]) => [one.approve(action!), two.approve(action!, two.admin)]));

    expect(onBoth.filter(([first, second]) => first!.id !== second!.id)).toEqual([]);
    expect(one.effects() + two.effects()).toBe(keys.length);
    expect(await must(verbs.verifyLog(two.admin, {}))).toMatchObject({ verdict: 'intact' });
  });

  test('wake an agent that waits on the other, even after every connection was lost', async () => {
    const { one, two, url } = await twoNodes();

    for (const [path, meanwhile] of [
      ['results/a', async () => {}],
      ['results/b', () => cutConnections(url)],
    ] as const) {
      const action = await one.request(path);
      const waiting = verbs.getAction(one.agent, { actionId: action.id, wait: 45 });
      await one.read(action);
      await meanwhile();
      await must(two.approve(action));

      expect((await must(waiting)).state).toBe('done');
    }
  });

  test('share a halt and a new policy at once', async () => {
    const { one, two } = await twoNodes();
    const action = await two.request('results/a');

    await must(verbs.halt(one.admin, { reason: 'Looking into it.' }));
    await refusal(two.approve(action), 'halted');
    await must(verbs.liftHalt(one.admin, {}));
    await one.policy({ mode: 'read_only' });

    await refusal(two.call('results/b'), 'refused');
  });

  test('expire a card once', async () => {
    const { one, two } = await twoNodes();
    await one.request('results/a');

    await Promise.all([one, two].map((w) => (w.advance(8 * 24 * 3_600_000), sweep(w.core))));

    expect((await one.events()).filter(({ type }) => type === 'action.expired')).toHaveLength(1);
  });

  test('leave a write to the node that is making it, however late it seems', async () => {
    const { one, two } = await twoNodes();
    const action = await one.request('results/a');
    const [begun, allowed] = [latch(), latch()];
    one.wrapWrite(async (apply) => (begun.open(), await allowed.opened, apply()));
    const approving = one.approve(action);
    await begun.opened;

    two.advance(10 * LEASE_MS);
    // Past the time that a node gives the others to connect.
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 60_000);
    await sweep(two.core).finally(() => clock.mockRestore());
    expect((await two.read(action)).state).toBe('applying');
    allowed.open();

    expect((await must(approving)).state).toBe('done');
  });

  test('take a node for dead once it has no connection, but not before it has had time to connect', async () => {
    const { store } = (await world()).core;

    expect(await store.isAnotherLiveNode('gone')).toBe(true);
    const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 60_000);
    expect(await store.isAnotherLiveNode('gone').finally(() => clock.mockRestore())).toBe(false);
  });

  test('that start together on an empty database migrate it once', async () => {
    const [url, dataDir] = [await emptyDatabase(), temporaryFolder()];

    const stores = await Promise.all([openStore(dataDir, url), openStore(dataDir, url)]);

    await Promise.all(stores.map((store) => store.close()));
    expect(await query(url, 'SELECT count(*)::int FROM installation')).toEqual([{ count: 1 }]);
  });
});

test('a write whose connection is lost is not acknowledged, and the next one works', async () => {
  const w = await world();
  const url = (await databaseUrlOf(w.dataDir))!;

  const lost = w.core.store.write('default', async ({ db, t }) => {
    await db.update(t.workspaces).set({ createdAt: 7 });
    await cutConnections(url);
  });

  await expect(lost).rejects.toThrow();
  expect(await query(url, 'SELECT id FROM workspaces WHERE created_at = 7')).toEqual([]);
  expect((await w.ticket()).version).toBe(1);
});

test('a job that hides a failed query is not acknowledged', async () => {
  const { store } = (await world()).core;

  const hiding = store.write('default', ({ db, t }) => db.delete(t.events).catch(() => 'hidden'));

  await expect(hiding).rejects.toThrow('aborted');
});

test('commits wait for the disk even where the database says otherwise', async () => {
  const url = await emptyDatabase();
  await query(url, `ALTER DATABASE ${new pg.Client(url).database} SET synchronous_commit = off`);
  const store = await openStore(temporaryFolder(), url);
  onTestFinished(() => store.close());

  const setting = await store.write('default', ({ db }) =>
    db.select({ level: sql`current_setting('synchronous_commit')` }).from(sql`installation`),
  );

  expect(setting).toEqual([{ level: 'on' }]);
});

test('the record cannot be truncated', async () => {
  const w = await world();

  expect(() => w.sql('TRUNCATE events')).toThrow('events cannot be emptied');
});

describe('a database is refused', () => {
  test('from another data folder, and that folder without it', async () => {
    const { dataDir } = await world();
    const url = (await databaseUrlOf(dataDir))!;

    await expect(openStore(temporaryFolder(), url)).rejects.toThrow('is not the data folder of');
    await expect(openStore(dataDir)).rejects.toThrow('keeps its data in PostgreSQL');
    await expect(openStore(dataDir, await emptyDatabase())).rejects.toThrow('is empty');
    expect(existsSync(join(dataDir, 'countersign.db'))).toBe(false);
  });

  test('beside a SQLite file', async () => {
    const dataDir = temporaryFolder();
    await (await openStore(dataDir)).close();

    await expect(openStore(dataDir, await emptyDatabase())).rejects.toThrow('move-to-postgres');
  });

  test('if it is from a newer version, or cannot hold every character', async () => {
    const { dataDir } = await world();
    runSql(dataDir, 'UPDATE installation SET format = 999');
    const latin = await emptyDatabase(`TEMPLATE template0 ENCODING 'LATIN1' LOCALE_PROVIDER libc`);

    await expect(openStore(dataDir, await databaseUrlOf(dataDir))).rejects.toThrow('has format 999');
    await expect(openStore(temporaryFolder(), latin)).rejects.toThrow('is LATIN1');
  });

  test('if it cannot be reached, without repeating the password', async () => {
    const url = new URL('missing', await emptyDatabase());
    url.password = 'not-for-logs';

    const error = await openStore(temporaryFolder(), url.href).catch((thrown) => thrown);

    expect(error.message).toMatch(/^Could not connect to the PostgreSQL database “missing” .* does not exist/);
    expect(error.message).not.toContain(url.password);
  });
});
