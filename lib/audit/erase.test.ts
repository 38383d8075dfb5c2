import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must, refusal } from '@/test/installation';
import { actionIn, stalledApproval } from '@/test/states';
import { BILLING, world, type World } from '@/test/world';

const PRIVATE = 'Quillon Farthingale of Zebra Lane';
const DESCRIPTION = `${BILLING} I am ${PRIVATE}.`;
const erase = (w: World, more = {}) =>
  verbs.eraseTicket(w.admin, { key: 't-1', reason: 'The customer asked.', ...more });
const intact = async (w: World) => expect((await must(verbs.verifyLog(w.admin, {}))).flaws).toEqual([]);

test('the text leaves every place in the database’s files, and the log still verifies', async () => {
  const w = await world();
  await w.ticket({ description: DESCRIPTION, title: 'Farthingale' });
  const written = await must(w.approve((await must(w.run())).submission.action!));
  await w.ticket({ description: `${DESCRIPTION} ${'More. '.repeat(2000)} Farthingale` });
  const waiting = (
    await must(
      w.suggest({
        ticketVersion: 2,
        recommendation: 'Ring Farthingale.',
        evidence: [{ kind: 'quote', text: PRIVATE }],
      }),
    )
  ).submission.action!;
  await must(w.suggest({ ticketVersion: 2, confidenceNote: 'Farthingale says so.', evidence: [] }));
  for (const tool of ['read_ticket', 'classify_ticket'])
    await must(verbs.callTool(w.agent, { tool, input: { key: 't-1' } }));
  await w.request('results/notes.md', `Today: I am ${PRIVATE}`);
  await w.ticket({ key: 'OTHER' });
  const [other, unrelated] = [(await must(w.run('OTHER'))).submission.action!, await w.request('results/unrelated')];
  await refusal(verbs.eraseTicket(w.reviewer, { key: 'T-1', reason: 'x' }), 'forbidden');
  await refusal(erase(w, { reason: `I am ${PRIVATE}, they said` }), 'invalid_input');
  expect(w.stores('Farthingale')).toBe(true);

  expect(await must(erase(w))).toEqual({ key: 'T-1', versions: 2, actions: 5, files: [] });

  expect(w.stores('Farthingale')).toBe(false);
  await intact(w);
  await refusal(verbs.getTicket(w.admin, { key: 'T-1' }), 'not_found');
  await refusal(w.approve(waiting), 'invalid_transition');
  await refusal(
    verbs.rollBackAction(w.admin, { actionId: written.id, reason: 'x', idempotencyKey: 'k' }),
    'invalid_transition',
  );
  expect([await w.read(other), await w.read(unrelated), await w.inbox()]).toMatchObject([
    other,
    unrelated,
    { review: 2, stopped: 0 },
  ]);
  expect(await must(erase(w))).toMatchObject({ versions: 0 });
  expect((await w.ticket()).version).toBe(3);
  await intact(w);
});

test('a file that repeats the text is named first, while it can still be rolled back', async () => {
  const w = await world();
  await w.ticket({ description: DESCRIPTION });
  const { id: actionId } = await must(
    w.approve((await must(w.suggest({ recommendation: `They wrote: I am ${PRIVATE}` }))).submission.action!),
  );

  expect((await refusal(erase(w), 'refused')).detail).toContain('results/T-1.json');

  await must(
    w.approve(
      (await must(verbs.rollBackAction(w.admin, { actionId, reason: 'To erase it.', idempotencyKey: 'k' }))).submission
        .action!,
    ),
  );
  await must(erase(w));
  expect([w.stores('Farthingale'), w.files()]).toEqual([false, {}]);
  await intact(w);
});

test('a write that is under way keeps its card', async () => {
  const w = await world();
  await w.ticket({ description: DESCRIPTION });
  await actionIn(w, 'done');
  const { finish } = await stalledApproval(w, (await must(w.run())).submission.action!);

  await refusal(erase(w), 'in_progress');

  expect((await must(finish())).state).toBe('done');
});
