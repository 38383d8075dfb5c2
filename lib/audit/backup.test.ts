import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { create, extract } from 'tar';
import { expect, test, vi } from 'vitest';
import { openCore, verbs } from '@/lib/countersign';
import { LEASE_MS } from '@/lib/harness/apply';
import { sweep } from '@/lib/harness/sweep';
import type { WritingTool } from '@/lib/kernel/tool';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { skillText, zipOf } from '@/test/skills';
import { history } from '@/test/tampering';
import { world, type World } from '@/test/world';
import { backUp } from './backup';
import { restore } from './restore';

const restoreInto = (file: string, dataDir: string) =>
  restore(file, dataDir, (folder) => openCore({ dataDir: folder, setUp: false }));

async function backupOf(w: World) {
  const file = join(temporaryFolder(), 'backup.tgz');
  await must(backUp(w.core, file));
  return file;
}

async function restored(file: string) {
  const dataDir = temporaryFolder();
  await must(restoreInto(file, dataDir));
  return world(dataDir);
}

test('a restore has everything, logs itself and starts halted', async () => {
  const { w, pending } = await history();
  const events = await w.events();
  const file = await backupOf(w);

  const again = await restored(file);

  expect((await again.events()).slice(0, events.length + 2)).toMatchObject([
    ...events,
    { type: 'installation.restored', data: { events: events.length } },
    { type: 'halt.set' },
  ]);
  expect([again.files(), statSync(file).mode & 0o077]).toEqual([w.files(), 0]);
  expect(await must(verbs.verifyLog(again.admin, {}))).toMatchObject({
    verdict: 'intact',
    signed: { publicKey: (await must(verbs.getCheckpoint(w.admin, {}))).publicKey },
  });
  expect((await must(verbs.authenticateToken(again.core, w.agent.token))).actor.name).toBe('agent');
  await refusal(again.approve(pending), 'halted');
  await must(verbs.liftHalt(again.admin, {}));
  expect((await must(again.approve(pending))).state).toBe('done');
});

test('writes that land between the copy of the files and that of the database are in both', async () => {
  const w = await world();
  const undone = await must(w.approve(await w.request('results/undone')));
  for (const name of ['kept', 'replaced', '也保留']) await must(w.approve(await w.request(`results/${name}`, 'old')));
  const { copyTo } = w.core.store;
  w.core.store.copyTo = async (file) => {
    await must(w.approve(await w.request('results/replaced', 'new')));
    await must(w.approve(await w.request('results/deep/created', 'new')));
    // An approved write whose target is no file.
    const skill = await must(verbs.uploadSkill(w.admin, { zip: zipOf({ 'SKILL.md': skillText() }) }));
    await must(w.approve(skill.submission.action!));
    await must(
      w.approve(
        (await must(verbs.rollBackAction(w.admin, { actionId: undone.id, reason: 'x', idempotencyKey: 'u' })))
          .submission.action!,
      ),
    );
    await copyTo(file);
    await must(w.approve(await w.request('results/too-late')));
  };

  const again = await restored(await backupOf(w));

  expect(again.files()).toEqual({
    'results/kept': 'old',
    'results/也保留': 'old',
    'results/replaced': 'new',
    'results/deep/created': 'new',
  });
  expect((await must(verbs.verifyLog(again.admin, {}))).flaws).toEqual([]);
});

test('each backup that is made under load restores to a record that is true', async () => {
  const w = await world();
  let writing = true;
  const writers = ['a', 'b', 'c', 'd'].map(async (name) => {
    for (let round = 0; writing; round++)
      await must(w.approve(await w.request(`results/${name}${round % 2}`, `${round}`)));
  });
  // The server is another process, so its writes also land between the copy of the files and that of the database.
  const { copyTo } = w.core.store;
  w.core.store.copyTo = async (copy) => {
    const before = w.effects();
    await vi.waitUntil(() => w.effects() > before + 4, { timeout: 20_000 });
    return copyTo(copy);
  };
  const files = [];
  for (let round = 0; round < 4; round++) files.push(await backupOf(w));
  writing = false;
  await Promise.all(writers);

  for (const file of files) {
    const again = await restored(file);
    again.advance(2 * LEASE_MS);
    await sweep(again.core);
    expect([(await must(verbs.verifyLog(again.admin, {}))).flaws, (await again.inbox()).unknown]).toEqual([[], 0]);
  }
  expect(w.effects()).toBeGreaterThan(16);
});

test('a waiting write to an outside system comes back unknown, and one to the sandbox still waiting', async () => {
  const w = await world();
  const local = await w.request('results/local');
  const tool = w.core.tools.get('write_result') as WritingTool;
  const { plan } = tool;
  tool.plan = async (...args) => ({ ok: true, value: { ...(await must(plan(...args))), outside: true } });
  const [outside, sameTarget] = [await w.request('results/outside'), await w.request('results/outside', 'other')];

  const again = await restored(await backupOf(w));

  expect(
    await Promise.all([local, outside, sameTarget].map(async (action) => (await again.read(action)).state)),
  ).toEqual(['pending', 'unknown', 'unknown']);
  expect((await again.session(outside.sessionId)).stop).toMatchObject({
    reason: 'idempotency_unproven',
    detail: expect.stringContaining('restored'),
  });
  await must(verbs.recordFinding(again.reviewer, { actionId: outside.id, state: 'done', reason: 'It is there.' }));
  expect((await must(verbs.verifyLog(again.admin, {}))).flaws).toEqual([]);
});

test('a damaged backup restores nothing, and nothing is ever overwritten', async () => {
  const { w } = await history();
  const file = await backupOf(w);
  const whole = readFileSync(file);
  const [damaged, dataDir] = [join(temporaryFolder(), 'damaged'), temporaryFolder()];

  for (const bytes of [
    whole.subarray(0, -4),
    whole.subarray(0, whole.length >> 1),
    Buffer.from(whole).fill(7, 5000, 5010),
    Buffer.from('text'),
    gzipSync('text'),
    Buffer.alloc(0),
  ]) {
    writeFileSync(damaged, bytes);
    await refusal(restoreInto(damaged, dataDir), 'invalid_input');
    expect(readdirSync(dataDir)).toEqual([]);
  }
  await refusal(restoreInto(file, w.dataDir), 'refused');
  await refusal(backUp(w.core, join(w.dataDir, 'secret.key')), 'refused');
  await refusal(backUp(w.core, join(w.sandbox, 'backup')), 'refused');
  await must(backUp(w.core, file));
});

test('a backup that a browser unpacked says so, and one that was packed again restores', async () => {
  const file = await backupOf((await history()).w);
  const [unpacked, other] = [temporaryFolder(), join(temporaryFolder(), 'other')];

  writeFileSync(other, gunzipSync(readFileSync(file)));
  expect((await refusal(restoreInto(other, temporaryFolder()), 'invalid_input')).detail).toContain('not a gzip file');

  await extract({ file, cwd: unpacked });
  await create({ file: other, cwd: unpacked, gzip: true }, ['.']);
  expect(Object.keys((await restored(other)).files())).toEqual(['results/T-1.json']);
});
