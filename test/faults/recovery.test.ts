import { watchCalls } from './intercept.mjs';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { LEASE_MS } from '@/lib/harness/apply';
import { sweep } from '@/lib/harness/sweep';
import { must } from '../installation';
import { world } from '../world';
import { inject } from './faults';

const eio = () => {
  throw Object.assign(new Error('injected'), { code: 'EIO' });
};

test('recovery does not take another action’s write for this one’s', async () => {
  const w = await world();
  const [first, second] = [await w.request('results/a', 'same'), await w.request('results/a', 'same')];
  await must(w.approve(first));
  // With no fault this approval ends as stale. Losing its second commit is what a kill after the intent does.
  const fault = inject({ step: 'COMMIT #2', when: 'before' });
  await w.approve(second);
  fault.lift();
  w.advance(2 * LEASE_MS);
  await sweep(w.core);
  const { state } = await w.read(second);
  const undo = await verbs.rollBackAction(w.reviewer, { actionId: second.id, reason: 'Twice.', idempotencyKey: 'u' });
  if (undo.ok) await w.approve(undo.value.submission.action);

  expect({ state, first: (await w.read(first)).state, files: w.files(), effects: w.effects() }).toEqual({
    state: 'unknown',
    first: 'done',
    files: { 'results/a': 'same' },
    effects: 1,
  });
});

test('recovery says done only of a name that has been flushed', async () => {
  const w = await world();
  await must(w.approve(await w.request('results/first')));
  const action = await w.request('results/a');
  const fault = inject({
    step: 'fsync in results #1',
    when: 'before',
    duration: 'from then on, for files and database alike',
  });
  await w.approve(action);
  fault.lift();
  let flushes = 0;
  onTestFinished(watchCalls((call) => void (call.flushes && flushes++)));
  w.advance(2 * LEASE_MS);
  await sweep(w.core);

  expect({ state: (await w.read(action)).state, flushes }).toEqual({ state: 'done', flushes: 1 });
});

test('a draft that could not be removed at once goes later', async () => {
  const w = await world();
  const fault = inject({ step: 'unlink outside results #1', when: 'before' });
  await must(w.approve(await w.request('results/a')));
  fault.lift();
  w.advance(7 * 24 * 3600_000);
  await sweep(w.core);

  expect(readdirSync(join(w.dataDir, 'workspaces/.staging'))).toEqual([]);
});

test('a ROLLBACK that throws is not an unhandled rejection', async () => {
  const w = await world();
  const unhandled = [];
  const note = (reason) => unhandled.push(reason.message);
  process.on('unhandledRejection', note);
  const stop = watchCalls(({ label }) => void (['COMMIT', 'ROLLBACK'].includes(label) && eio()));
  await w.call('results/a');
  stop();
  await new Promise((resolve) => setTimeout(resolve, 50));
  process.off('unhandledRejection', note);

  expect(unhandled).toEqual([]);
  await w.call('results/a');
  await must(w.call('results/b'));
});
