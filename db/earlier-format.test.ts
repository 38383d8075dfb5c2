import { join } from 'node:path';
import { expect, test } from 'vitest';
import { restore } from '@/lib/audit/restore';
import { openCore, verbs } from '@/lib/countersign';
import { must, temporaryFolder } from '@/test/installation';
import { world } from '@/test/world';

/** Four synthetic tickets as format 2 stored them: one written, one waiting, one rejected and one stopped. */
const BACKUP = join(import.meta.dirname, '../test/fixtures/format-2.tar.gz');
const SOON_AFTER = Date.parse('2027-01-06T00:00:00Z');

test('what an earlier format stored opens whole, and its work goes on', async () => {
  const dataDir = temporaryFolder();
  const now = () => SOON_AFTER;
  await must(restore(BACKUP, dataDir, (folder) => openCore({ dataDir: folder, now, setUp: false })));
  const w = await world(dataDir, { now });
  await must(verbs.liftHalt(w.admin, {}));

  const [written, waiting, rejected] = await w.actions();
  expect([written!.state, waiting!.state, rejected!.state]).toEqual(['done', 'pending', 'rejected']);
  expect(Object.values(await w.inbox()).reduce((sum, count) => sum + count)).toBe(2);
  expect(await must(w.run('OLD-1', 'run-OLD-1'))).toMatchObject({ replayed: true, submission: { action: written } });
  expect(JSON.stringify(await must(verbs.findAnything(w.admin, { words: '扣款' })))).toContain('OLD-2');
  expect((await must(w.approve(waiting!))).state).toBe('done');
  expect(Object.keys(w.files()).sort()).toEqual(['results/OLD-1.json', 'results/OLD-2.json']);
  expect(() => w.sql('DELETE FROM events')).toThrow('the log only grows');
  expect(await must(verbs.verifyLog(w.admin, {}))).toMatchObject({ verdict: 'intact' });
});
