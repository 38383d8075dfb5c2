import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { sweep } from '@/lib/harness/sweep';
import { must, refusal } from '@/test/installation';
import { world, type World } from '@/test/world';

const WEEK_MS = 7 * 86_400_000;

function runAll(w: World, count: number, more: object = {}, prefix = 'T') {
  return Promise.all(
    Array.from({ length: count }, async (_, n) => {
      await w.ticket({ key: `${prefix}-${n}`, ...more });
      return (await must(w.run(`${prefix}-${n}`))).submission;
    }),
  );
}

/** Where the log stands, once the index has got there. */
async function seen(w: World) {
  for (let last = -1; ;) {
    const { seq } = await must(verbs.countInbox(w.reviewer, {}));
    if (seq === last) return seq;
    last = seq;
  }
}

async function inBulk(w: World, act: 'runAgain' | 'renew' | 'close', view: object, madeBy?: number) {
  const order = { view, act, limit: 10, reason: 'The rules were wrong.', madeBy: madeBy ?? (await seen(w)) };
  const steps = [await must(verbs.actInBulk(w.reviewer, order))];
  for (let after; (after = steps.at(-1)!.next);)
    steps.push(await must(verbs.actInBulk(w.reviewer, { ...order, after })));
  await seen(w);
  return steps;
}

test('stops from a first import are run again under mended rules, and those that stop again are not run for ever', async () => {
  const w = await world();
  await runAll(w, 12, { description: 'The flibber has gone wonky again.' });
  await runAll(w, 3, { description: 'Lorem ipsum dolor sit amet.' }, 'V');
  const { minLength, categories, rules, rulesVersion } = await must(verbs.getSkill(w.admin, {}));
  const pack = { ...(await must(verbs.getShippedRules(w.admin, {}))), minLength, categories };
  const mended = [...rules, { id: 'MINE-01', category: 'billing', strength: 'strong', any: ['flibber'] }];
  await must(verbs.saveRules(w.admin, { pack: { ...pack, rules: mended }, basedOn: rulesVersion } as never));

  const steps = await inBulk(w, 'runAgain', { tab: 'stopped' });

  expect(steps.map(({ outcomes }) => outcomes)).toEqual([{ card: 10 }, { card: 2, stopped: 3 }]);
  expect([await w.inbox(), w.effects()]).toMatchObject([{ review: 12, stopped: 3 }, 0]);
});

test('closing takes only what the filter showed when the person agreed, and never a forbidden reach', async () => {
  const w = await world();
  await runAll(w, 2, { description: 'Lorem ipsum dolor sit amet.' });
  await runAll(w, 1, { risk: 'high' }, 'H');
  await verbs.callTool(w.agent, { tool: 'send_message', input: {}, idempotencyKey: 'k' });
  const madeBy = await seen(w);
  await runAll(w, 1, { description: 'Lorem ipsum dolor sit amet.' }, 'LATE');

  expect(await inBulk(w, 'close', { tab: 'stopped', reason: 'source_missing' }, madeBy)).toMatchObject([
    { outcomes: { closed: 2 } },
  ]);
  expect(await inBulk(w, 'close', { tab: 'stopped' }, madeBy)).toMatchObject([
    { outcomes: { closed: 1 }, refused: [{ problem: { id: 'inbox.needsALook' } }] },
  ]);
  expect((await w.inbox()).stopped).toBe(2);
});

test('expired requests are renewed, and closing one never withdraws the rest of its session', async () => {
  const w = await world();
  const { id: sessionId } = await must(verbs.openSession(w.agent, {}));
  await runAll(w, 2);
  await w.request('results/old.txt', 'old', { sessionId });
  w.advance(WEEK_MS);
  await sweep(w.core);
  const live = await w.request('results/new.txt', 'new', { sessionId });

  expect(await inBulk(w, 'renew', { tab: 'lapsed', category: 'billing' })).toMatchObject([{ outcomes: { card: 2 } }]);
  expect(await inBulk(w, 'close', { tab: 'lapsed' })).toMatchObject([
    { refused: [{ problem: { id: 'inbox.sessionInUse' } }] },
  ]);
  expect([(await w.read(live)).state, await w.inbox()]).toMatchObject(['pending', { review: 3, lapsed: 1 }]);
});

test('waiting cards are run again only where nobody has worked on them', async () => {
  const w = await world();
  const [, { action }] = await runAll(w, 2);
  await must(verbs.reviseAction(w.reviewer, { actionId: action!.id, fingerprint: action!.fingerprint, note: 'Mine.' }));
  await w.request('results/direct.txt');

  const [step] = await inBulk(w, 'runAgain', {});

  expect([step!.outcomes, step!.refused.map(({ name }) => name).sort()]).toEqual([
    { card: 1 },
    ['T-1', 'write_result'],
  ]);
  await refusal(verbs.actInBulk(w.reviewer, { view: {}, act: 'close', reason: 'All.', madeBy: 999 }), 'invalid_input');
});

test('a halt ends it at the first item', async () => {
  const w = await world();
  await runAll(w, 3, { risk: 'high' });
  await must(verbs.halt(w.admin, { reason: 'Drill.' }));

  expect(await inBulk(w, 'runAgain', { tab: 'stopped' })).toEqual([
    { outcomes: {}, refused: [], next: null, ended: expect.objectContaining({ code: 'halted' }) },
  ]);
});
