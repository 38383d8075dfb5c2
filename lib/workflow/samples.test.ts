import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must } from '@/test/installation';
import { world } from '@/test/world';

test('the samples are real work, come once, and go in one step', async () => {
  const w = await world();
  await must(verbs.addSamples(w.admin, {}));
  expect([await w.inbox(), w.files()]).toMatchObject([{ review: 24, stopped: 6 }, {}]);
  await must(w.approve((await w.actions())[0]!));
  await w.ticket({ key: 'SYN-002', description: 'Now it is mine.' });

  expect(await must(verbs.removeSamples(w.reviewer, {}))).toEqual({ tickets: 29 });

  await must(verbs.addSamples(w.admin, {}));
  expect(await w.inbox()).toMatchObject({ review: 0, stopped: 0 });
  expect((await must(verbs.listTickets(w.admin, {}))).items.map(({ key }) => key)).toEqual(['SYN-002']);
  expect(Object.keys(w.files())).toEqual(['results/SYN-001.json']);
  await w.ticket({ key: 'SYN-003' });
  expect((await must(w.run('SYN-003'))).submission.outcome).toBe('approval_required');
});

test('they are not added beside real work, and never write by themselves', async () => {
  const used = await world();
  await used.ticket();
  const automatic = await world();
  await automatic.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } });

  expect(await must(verbs.addSamples(used.admin, {}))).toEqual({ tickets: 0 });
  await must(verbs.addSamples(automatic.admin, {}));
  expect(automatic.files()).toEqual({});
});
