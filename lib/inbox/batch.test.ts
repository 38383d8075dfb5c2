import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import type { Action } from '@/lib/harness/present';
import { LIMITS } from '@/lib/kernel/limits';
import { must, refusal } from '@/test/installation';
import { world, type World } from '@/test/world';

const credit = (order: number, amount: number | string = 20) => `Credit ${amount} on order ${88_000 + order}.\n`;

function routine(w: World, count: number) {
  return Promise.all(
    Array.from({ length: count }, (_, n) => w.request(`results/credit-${n}.txt`, credit(n, 15 + (n % 20)))),
  );
}

async function decideAll(w: World, actions: Action[], more: object = {}) {
  const cards = actions.map(({ id, fingerprint }) => ({ actionId: id, fingerprint }));
  return (await must(verbs.decideBatch(w.reviewer, { verdict: 'approve', cards, ...more }))).outcomes;
}

test('among 200 routine requests, the outlier rides along in no batch', async () => {
  const w = await world();
  const first = await routine(w, 1);
  const outlier = await w.request('results/credit-x.txt', credit(7, '9,999'));
  await Promise.all(Array.from({ length: 199 }, (_, n) => w.request(`results/more-${n}.txt`, credit(n))));

  const offered = await must(verbs.getBatch(w.reviewer, { actionId: first[0]!.id }));
  expect([offered.cards.length, offered.keptOut]).toMatchObject([
    LIMITS.batchItems - 1,
    [{ id: outlier.id, why: 'number' }],
  ]);

  // A page that sends it all the same gets no further.
  const outcomes = await decideAll(w, [outlier, ...offered.cards.map(({ action }) => action as unknown as Action)]);
  expect(outcomes.map(({ state, problem }) => state ?? problem?.values?.why)).toEqual([
    'number',
    ...offered.cards.map(() => 'done'),
  ]);
  expect([(await w.read(outlier)).state, w.effects()]).toEqual(['pending', LIMITS.batchItems - 1]);
});

async function released(w: World) {
  await w.ticket({ risk: 'high' });
  const { sessionId } = (await must(w.run())).submission;
  return (await must(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Fine.' }))).action!;
}

async function revised(w: World) {
  const { id: actionId, fingerprint } = await w.request('results/x.txt', credit(1));
  return must(verbs.reviseAction(w.agent, { actionId, fingerprint, note: 'Again.' }));
}

async function rollback(w: World) {
  const { id: actionId } = await must(w.approve(await w.request('results/x.txt', credit(1))));
  return (await must(verbs.rollBackAction(w.reviewer, { actionId, reason: 'No.', idempotencyKey: 'undo' }))).submission
    .action!;
}

test.each<[string, string, (w: World) => Promise<Action>]>([
  ['high risk', 'high_risk', released],
  ['a hidden character', 'warnings', (w) => w.request('results/x.txt', `${credit(1)}\u200b`)],
  ['a rollback', 'irreversible', rollback],
  ['a revision', 'revised', revised],
  ['a long file', 'long', (w) => w.request('results/x.txt', credit(1).repeat(60))],
  ['another agent', 'unlike', async (w) => w.request('results/x.txt', credit(1), {}, await w.actor('agent', 'other'))],
  ['another folder', 'unlike', (w) => w.request('results/deep/x.txt', credit(1))],
  ['an overwrite', 'unlike', (w) => (w.plant('results/x.txt', 'old'), w.request('results/x.txt', credit(1)))],
  ['other words', 'wording', (w) => w.request('results/x.txt', 'Debit 20 on order 88001.\n')],
  ['a larger file', 'size', (w) => w.request('results/x.txt', credit(1) + 'And more. '.repeat(40))],
  ['a full-width amount', 'number', (w) => w.request('results/x.txt', credit(1, '９９９９'))],
])('%s is kept out by the server', async (_, why, make) => {
  const w = await world();
  const odd = await make(w);

  const outcomes = await decideAll(w, [...(await routine(w, 3)), odd]);

  expect(outcomes.map(({ state, problem }) => state ?? problem?.values?.why)).toEqual(['done', 'done', 'done', why]);
  expect((await w.read(odd)).state).toBe('pending');
});

test('two requests for one target are both kept out', async () => {
  const w = await world();
  const all = [...(await routine(w, 3)), await w.request('results/credit-0.txt', credit(9))];

  expect((await decideAll(w, all)).map(({ state }) => state)).toEqual([undefined, 'done', 'done', undefined]);
});

test('a partial failure is told item by item, and the log has each fingerprint', async () => {
  const w = await world();
  const all = await routine(w, 5);
  await must(w.decide(all[1]!, 'reject', w.admin));
  await must(verbs.reviseAction(w.agent, { actionId: all[2]!.id, fingerprint: all[2]!.fingerprint }));
  w.plant('results/credit-3.txt', 'Someone was quicker.');

  const outcomes = await decideAll(w, all);

  expect(outcomes).toMatchObject([
    { state: 'done' },
    { problem: { code: 'invalid_transition' }, by: w.admin.actor.name },
    { problem: { code: 'fingerprint_mismatch' } },
    { problem: { code: 'stale' } },
    { state: 'done' },
  ]);
  const { events } = await must(verbs.browseEvents(w.admin, { traceId: w.reviewer.traceId }));
  const approved = events.flatMap((event) => (event.type === 'action.decided' ? event.data.fingerprint : []));
  expect(approved.sort()).toEqual([0, 3, 4].map((n) => all[n]!.fingerprint).sort());
  expect(events.find(({ type }) => type === 'batch.decided')?.data).toMatchObject({ count: 2, refused: 3 });
});

test('a batch is rejected with a reason, counts once towards two approvals, and has a limit', async () => {
  const w = await world();
  await w.policy({ tools: { write_result: { tier: 'approval', paths: ['results/**'], approvals: 2 } } });
  const all = await routine(w, 3);
  const cards = all.map(({ id, fingerprint }) => ({ actionId: id, fingerprint }));

  expect((await decideAll(w, [...all, ...all])).map(({ state }) => state)).toEqual(['pending', 'pending', 'pending']);
  expect((await must(verbs.getBatch(w.reviewer, { actionId: all[0]!.id }))).cards).toEqual([]);
  await refusal(verbs.decideBatch(w.reviewer, { verdict: 'reject', cards }), 'invalid_input');
  await refusal(
    verbs.decideBatch(w.reviewer, { verdict: 'approve', cards: Array(26).fill(cards[0]) }),
    'invalid_input',
  );
  await decideAll(w, all, { verdict: 'reject', reason: 'Not today.' });
  expect([(await w.actions()).map(({ state }) => state), w.effects()]).toEqual([
    ['rejected', 'rejected', 'rejected'],
    0,
  ]);
});
