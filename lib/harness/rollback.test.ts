import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must, refusal } from '@/test/installation';
import { world, type World } from '@/test/world';

const rollBack = (w: World, { id }: { id: string }, idempotencyKey: string = crypto.randomUUID()) =>
  verbs.rollBackAction(w.reviewer, { actionId: id, reason: 'It was wrong.', idempotencyKey });
const written = async (w: World, content: string) => must(w.approve(await w.request('results/a', content)));

test('a rollback waits for its own approval, and puts back exactly what was there', async () => {
  const w = await world();
  const [first, second] = [await written(w, 'one'), await written(w, 'two')];

  const { submission } = await must(rollBack(w, second, 'undo'));

  expect(submission).toMatchObject({ outcome: 'approval_required', action: { scope: second.scope } });
  expect([submission.sessionId === second.sessionId, w.files()]).toEqual([false, { 'results/a': 'two' }]);
  const undone = await must(w.approve(submission.action!));
  expect([(await w.read(second)).state, w.files()]).toEqual(['rolled_back', { 'results/a': 'one' }]);
  expect(await must(rollBack(w, second, 'undo'))).toMatchObject({ replayed: true, submission: { outcome: 'done' } });
  await refusal(rollBack(w, undone), 'invalid_transition');

  await must(w.approve((await must(rollBack(w, first))).submission.action!));
  expect(w.files()).toEqual({});
});

test('it is refused if the target has changed, before or after it is planned', async () => {
  const w = await world();
  const action = await written(w, 'one');
  const { submission } = await must(rollBack(w, action));
  w.plant('results/a', 'later work');

  await refusal(rollBack(w, action), 'stale');
  await refusal(w.approve(submission.action!), 'stale');
  await refusal(
    verbs.reviseAction(w.reviewer, { actionId: submission.action!.id, fingerprint: submission.action!.fingerprint }),
    'stale',
  );

  expect([(await w.read(action)).state, w.files()]).toEqual(['done', { 'results/a': 'later work' }]);
});

test('it cannot be edited out of its scope, and no agent can ask for one', async () => {
  const w = await world();
  const action = await written(w, 'one');
  const { id: actionId, fingerprint } = (await must(rollBack(w, action))).submission.action!;

  await refusal(
    verbs.reviseAction(w.admin, { actionId, fingerprint, input: { path: 'results/b', content: null } }),
    'refused',
  );
  await refusal(
    verbs.rollBackAction(w.agent, { actionId: action.id, reason: 'Oops.', idempotencyKey: 'k' }),
    'forbidden',
  );
  expect(w.files()).toEqual({ 'results/a': 'one' });
});

test('it passes a freeze, a halt and read_only, and takes as many approvals as a write', async () => {
  const w = await world();
  await w.ticket();
  const action = await must(w.approve((await must(w.run())).submission.action!));
  await refusal(
    verbs.callTool(w.agent, { tool: 'send_message', input: {}, sessionId: action.sessionId }),
    'capability_absent',
  );
  await w.policy({ mode: 'read_only', tools: { write_result: { tier: 'approval', approvals: 2 } } });
  await must(verbs.halt(w.reviewer, { reason: 'Incident.' }));

  const undo = (await must(rollBack(w, action))).submission.action!;

  expect((await must(w.approve(undo))).state).toBe('pending');
  expect([(await must(w.approve(undo, w.admin))).state, w.files()]).toEqual(['done', {}]);
});
