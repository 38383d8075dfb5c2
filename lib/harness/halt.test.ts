import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must, refusal } from '@/test/installation';
import { world } from '@/test/world';

test('a halt refuses submissions and approvals, also of what was already waiting, and after a restart', async () => {
  const before = await world();
  await before.ticket();
  const [waiting, unwanted] = [
    await before.request('results/a', 'a', { idempotencyKey: 'k' }),
    await before.request('results/b'),
  ];
  await must(verbs.halt(before.reviewer, { reason: 'A prompt was injected.' }));
  const w = await world(before.dataDir);

  expect((await refusal(w.approve(waiting), 'halted')).detail).toContain('A prompt was injected.');
  for (const attempt of [
    w.call('results/c'),
    w.run(),
    w.suggest(),
    verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-1' } }),
  ])
    await refusal(attempt, 'halted');
  await refusal(verbs.reviseAction(w.agent, { actionId: waiting.id, fingerprint: waiting.fingerprint }), 'halted');
  await refusal(verbs.liftHalt(w.agent, {}), 'forbidden');
  // What leads to less still works.
  expect((await must(w.call('results/a', 'a', { idempotencyKey: 'k' }))).replayed).toBe(true);
  expect([(await must(w.decide(unwanted, 'reject'))).state, w.files()]).toEqual(['rejected', {}]);

  await must(verbs.liftHalt(w.reviewer, {}));
  expect((await must(w.approve(waiting))).state).toBe('done');
});

test('a halt on one agent leaves the others, and outlasts a halt on all', async () => {
  const w = await world();
  const other = await w.actor('agent', 'other');
  const waiting = await w.request('results/a');
  await refusal(verbs.halt(w.reviewer, { reason: 'Odd.', agent: 'nobody' }), 'not_found');
  await must(verbs.halt(w.reviewer, { reason: 'Odd.', agent: 'AGENT' }));
  await must(verbs.halt(w.reviewer, { reason: 'Everyone.' }));
  await must(verbs.liftHalt(w.reviewer, {}));

  await refusal(w.approve(waiting), 'halted');
  await refusal(w.call('results/b'), 'halted');
  await must(w.approve(await w.request('results/c', 'c', {}, other)));
  expect([w.files(), (await must(verbs.getHalts(other, {}))).halted]).toEqual([{ 'results/c': 'c' }, false]);
});

test('a halt calls off a write that is approved and has not begun', async () => {
  const w = await world();
  const action = await w.request('results/a');
  w.wrapWrite(
    (apply) => apply(),
    async () => void (await must(verbs.halt(w.admin, { reason: 'Now.' }))),
  );

  await refusal(w.approve(action), 'halted');

  expect([await w.read(action), w.files()]).toMatchObject([
    { state: 'failed', detail: expect.stringContaining('halted') },
    {},
  ]);
});
