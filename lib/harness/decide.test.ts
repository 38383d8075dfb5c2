import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { sha256 } from '@/lib/kernel/digest';
import { tamper } from '@/test/tampering';
import { must, refusal } from '@/test/installation';
import { stalledApproval, WEEK_MS } from '@/test/states';
import { world } from '@/test/world';

test('an approval answers once the exact bytes are on disk', async () => {
  const w = await world();
  const content = '第一行\r\n\ufeffno final break 👩‍👩‍👧';
  const action = await w.request('results/deep/er/笔记.txt', content);
  expect(w.files()).toEqual({});

  const done = await must(w.approve(action));

  expect(done).toMatchObject({
    state: 'done',
    result: { digest: sha256(content) },
    decisions: [{ verdict: 'approve', reviewer: 'reviewer' }],
  });
  expect(w.files()).toEqual({ 'results/deep/er/笔记.txt': content });
});

test('one action’s id with another’s fingerprint approves neither, even for the same request', async () => {
  const w = await world();
  const [a, b] = [await w.request('results/a'), await w.request('results/a')];

  await refusal(w.approve({ ...a, fingerprint: b.fingerprint }), 'fingerprint_mismatch');

  expect((await w.actions()).map(({ state, decisions }) => [state, decisions])).toEqual([
    ['pending', []],
    ['pending', []],
  ]);
  expect(w.files()).toEqual({});
});

test('a reviewer who repeats a decision gets the same answer, with no second entry or effect', async () => {
  const w = await world();
  const action = await w.request('results/a');

  const answers = await Promise.all(Array.from({ length: 5 }, () => must(w.approve(action))));

  expect([...answers, await must(w.approve(action))]).toEqual(Array(6).fill(answers[0]));
  expect([answers[0]?.state, answers[0]?.decisions.length, w.effects()]).toEqual(['done', 1, 1]);
});

test('of an approval and a rejection that race, exactly one counts', async () => {
  const w = await world();
  const action = await w.request('results/a');

  const results = await Promise.all([w.decide(action, 'reject', w.admin), w.approve(action)]);

  expect(results.map(({ ok }) => ok)).toEqual([true, false]);
  expect([(await w.read(action)).decisions.length, w.files()]).toEqual([1, {}]);
});

test('a rejection or a question needs a reason, and an approval every warning', async () => {
  const w = await world();
  const { id: actionId, fingerprint } = await w.request('results/a', 'zero\u200bwidth');

  for (const verdict of ['reject', 'request_info'] as const) {
    expect(
      await refusal(verbs.decideAction(w.reviewer, { actionId, fingerprint, verdict, reason: ' ' }), 'invalid_input'),
    ).toMatchObject({ field: 'reason' });
  }
  const problem = await refusal(
    verbs.decideAction(w.reviewer, { actionId, fingerprint, verdict: 'approve', acknowledge: ['repeat'] }),
    'unacknowledged',
  );
  expect([problem.detail, w.files()]).toEqual([expect.stringContaining('hidden_characters'), {}]);
});

test('two approvals means two different people, on one revision', async () => {
  const w = await world();
  await w.policy({ tools: { write_result: { tier: 'approval', approvals: 2 } } });
  const first = await w.request('results/a');
  await must(w.approve(first));
  expect((await must(w.approve(first))).state).toBe('pending');

  const second = await must(
    verbs.reviseAction(w.agent, {
      actionId: first.id,
      fingerprint: first.fingerprint,
      input: { path: 'results/a', content: 'changed' },
    }),
  );
  await refusal(w.approve(first), 'fingerprint_mismatch');
  expect([(await must(w.approve(second, w.admin))).state, w.files()]).toEqual(['pending', {}]);

  expect([(await must(w.approve(second))).state, w.files()]).toEqual(['done', { 'results/a': 'changed' }]);
});

test('a request that runs out of time is expired, not rejected, and renewing plans it afresh', async () => {
  const w = await world();
  const action = await w.request('results/a', 'new');
  w.advance(WEEK_MS);

  await refusal(w.approve(action), 'expired');

  expect([(await w.read(action)).state, w.files()]).toEqual(['expired', {}]);
  w.plant('results/a', 'arrived meanwhile');
  const renewed = await must(verbs.reviseAction(w.agent, { actionId: action.id, fingerprint: action.fingerprint }));
  expect((await must(verbs.getReview(w.reviewer, { actionId: action.id }))).card.changes[0]?.before).toBe(
    'arrived meanwhile',
  );
  expect([renewed.warnings, (await must(w.approve(renewed))).state]).toEqual([[], 'done']);
});

test('a file that changed after planning is never overwritten', async () => {
  const w = await world();
  w.plant('results/old', 'as shown');
  const actions = [await w.request('results/old'), await w.request('results/new')];
  w.plant('results/old', 'someone’s edit');
  w.plant('results/new', 'someone’s file');

  for (const action of actions)
    expect((await refusal(w.approve(action), 'stale')).detail).toContain('no longer what the card showed');

  expect(w.files()).toEqual({ 'results/old': 'someone’s edit', 'results/new': 'someone’s file' });
  expect((await w.actions()).map(({ state }) => state)).toEqual(['stale', 'stale']);
});

test('a change to the tool’s policy makes its cards stale, and a change to another’s does not', async () => {
  const w = await world();
  const action = await w.request('results/a');

  expect(await w.policy({ timeouts: { model: '1m' }, tools: { read_ticket: { tier: 'absent' } } })).toMatchObject({
    staleActions: 0,
  });
  expect(await w.policy({ mode: 'read_only' })).toMatchObject({ staleActions: 1 });

  expect((await refusal(w.approve(action), 'stale')).detail).toContain('Version 3 of the policy');
  await refusal(verbs.reviseAction(w.reviewer, { actionId: action.id, fingerprint: action.fingerprint }), 'refused');
  expect(w.files()).toEqual({});
});

test('a direct write goes stale if its path becomes a ticket’s result file', async () => {
  const w = await world();
  const action = await w.request('results/t-1.json');
  await w.ticket();

  await refusal(w.approve(action), 'stale');
  expect(w.files()).toEqual({});
});

test('an approval that meets another’s hold is in_progress, in any spelling, and leaves no decision', async () => {
  const w = await world();
  const [a, b] = [await w.request('results/straße', 'a'), await w.request('results/STRASSE', 'b')];
  const { finish } = await stalledApproval(w, a);

  await refusal(w.approve(b), 'in_progress');

  await finish();
  expect([await w.read(b), w.files()]).toEqual([b, { 'results/straße': 'a' }]);
});

test('a card that was altered in the database is not applied', async () => {
  const w = await world();
  const action = await w.request('results/a', 'as reviewed');
  tamper(w, `UPDATE cards SET body = replace(body, 'as reviewed', 'swapped')`);

  await refusal(w.approve(action), 'unavailable');
  expect([w.files(), w.serverLog.join()]).toEqual([{}, expect.stringContaining('has been altered')]);
});

test('after a restart, an approval from an old page has one effect', async () => {
  const before = await world();
  const action = await before.request('results/a');
  const after = await world(before.dataDir);

  await Promise.all([must(after.approve(action)), must(after.approve(action))]);

  expect([before.effects() + after.effects(), (await before.read(action)).state]).toEqual([1, 'done']);
});
