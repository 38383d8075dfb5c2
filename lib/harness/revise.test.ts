import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { must, refusal } from '@/test/installation';
import { actionIn } from '@/test/states';
import { CREDENTIAL, SUGGESTION, world } from '@/test/world';
import type { Action } from './present';

const revise = (as: Context, { id, fingerprint }: Action, change: object = {}) =>
  verbs.reviseAction(as, { actionId: id, fingerprint, ...change });

test.each([
  ['refused', { input: { path: '../outside', content: 'x' } }],
  ['refused', { input: { path: 'results/T-1.json', content: 'x' } }],
  ['invalid_input', { input: { path: 'results/a', content: 5 } }],
  ['invalid_input', { tool: 'read_ticket' }],
  ['invalid_input', { suggestion: SUGGESTION }],
  ['secret_in_input', { input: { path: 'results/a', content: CREDENTIAL } }],
  ['fingerprint_mismatch', { fingerprint: '0'.repeat(64) }],
] as const)('a reviewer’s edit is %s for %j, and the card stays', async (code, change) => {
  const w = await world();
  await w.ticket();
  const action = await w.request('results/a');

  await refusal(revise(w.reviewer, action, change), code);

  expect([await w.read(action), w.files(), (await w.inbox()).stopped]).toEqual([action, {}, 0]);
});

test('after an edited action ran, the original’s key tells the agent what was done instead', async () => {
  const w = await world();
  const original = await w.request('results/a', 'asked', { idempotencyKey: 'k' });
  const input = { path: 'results/b', content: 'edited' };
  const edited = await must(revise(w.reviewer, original, { input }));
  expect(edited).toMatchObject({ revision: 2, scope: ['results/b'] });
  await refusal(w.approve(original), 'fingerprint_mismatch');
  await must(w.approve(edited));

  const again = await must(w.call('results/a', 'asked', { idempotencyKey: 'k' }));

  expect(again).toMatchObject({ replayed: true, submission: { outcome: 'done', action: { id: original.id, input } } });
  expect([(await w.actions()).length, w.files()]).toEqual([1, { 'results/b': 'edited' }]);
});

test('an agent answers a question with a note, and the card returns for review', async () => {
  const w = await world();
  const asked = await actionIn(w, 'needs_info');

  const answered = await must(revise(w.agent, asked, { note: 'It is for the weekly report.' }));

  expect(answered).toMatchObject({
    state: 'pending',
    note: 'It is for the weekly report.',
    decisions: [{ verdict: 'request_info', revision: 1 }],
  });
  expect((await must(w.approve(answered))).state).toBe('done');
});

test('an agent’s revision is no way around a refusal, a rejection or a stop', async () => {
  const w = await world();
  await w.policy({
    mode: 'by_tier',
    tools: {
      write_result: {
        tier: 'auto',
        rules: [
          { when: 'input.content != "free"', then: 'approval' },
          { when: 'input.content == "risky"', then: 'high_risk' },
        ],
      },
    },
  });
  await actionIn(w, 'rejected');
  const action = await w.request('results/a');

  await refusal(
    revise(w.agent, action, { input: { path: 'results/note.txt', content: 'text\n' } }),
    'already_rejected',
  );
  await refusal(revise(w.agent, action, { input: { path: 'results/a', content: 'risky' } }), 'refused');
  const free = await must(revise(w.agent, action, { input: { path: 'results/a', content: 'free' } }));
  expect(free.state).toBe('pending');

  await refusal(revise(w.agent, free, { input: { path: '/etc/passwd', content: '' } }), 'refused');
  expect(await w.session(action.sessionId)).toMatchObject({ state: 'frozen', stop: { reason: 'permission_denied' } });
  await refusal(revise(w.agent, free), 'frozen');
  expect(w.files()).toEqual({});
});

test('a person who brings back a rejected request sees the rejection on its card', async () => {
  const w = await world();

  const revived = await must(revise(w.admin, await actionIn(w, 'rejected')));

  expect(revived.warnings).toMatchObject([{ gate: 'earlier_rejection' }]);
});
