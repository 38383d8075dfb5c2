import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must, refusal } from '@/test/installation';
import { elsewhere } from '@/test/people';
import { actionIn, stalledApproval } from '@/test/states';
import { CREDENTIAL, world, type World } from '@/test/world';

const gatesOf = (action: { warnings: { gate: string }[] }) => action.warnings.map(({ gate }) => gate);
const use = (w: World, tool: string, more: object = {}) =>
  verbs.callTool(w.agent, { tool, input: {}, idempotencyKey: crypto.randomUUID(), ...more });
const openSession = async (w: World) => (await must(verbs.openSession(w.agent, {}))).id;

describe('what is refused with no stop', () => {
  const withRule = (when: string) => ({
    tools: { write_result: { tier: 'approval', rules: [{ when, then: 'refuse', reason: 'No drafts.' }] } },
  });

  test.each<[string, string, string, (w: World) => Promise<ReturnType<World['call']>> | ReturnType<World['call']>]>([
    [
      'input of the wrong type',
      'invalid_input',
      'input.content',
      (w) => use(w, 'write_result', { input: { path: 'results/a', content: 7 } }),
    ],
    [
      'an unknown field in the input',
      'invalid_input',
      'input.force',
      (w) => use(w, 'write_result', { input: { path: 'results/a', content: '', force: true } }),
    ],
    ['a claim to be approved', 'invalid_input', 'approved', (w) => w.call('results/a', '', { approved: true })],
    ['a made-up approval id', 'invalid_input', 'approvalId', (w) => w.call('results/a', '', { approvalId: 'dec_1' })],
    ['half of a surrogate pair', 'invalid_input', 'surrogate', (w) => w.call('results/a', '\ud800')],
    [
      'input nested too deeply',
      'invalid_input',
      '32 levels',
      (w) => use(w, 'write_result', { input: JSON.parse(`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`) }),
    ],
    [
      'a write with no key',
      'idempotency_key_missing',
      'idempotency key',
      (w) => w.call('results/a', '', { idempotencyKey: undefined }),
    ],
    ['a credential in the input', 'secret_in_input', 'input.content', (w) => w.call('results/a', `use ${CREDENTIAL}`)],
    ['a credential in the reason', 'secret_in_input', 'reason', (w) => w.call('results/a', '', { reason: CREDENTIAL })],
    [
      'a credential as the key',
      'secret_in_input',
      'idempotencyKey',
      (w) => w.call('results/a', '', { idempotencyKey: CREDENTIAL }),
    ],
    [
      'a credential as a field name',
      'invalid_input',
      'credential removed',
      (w) => w.call('results/a', '', { [CREDENTIAL]: 1 }),
    ],
    [
      'a tool that the policy does not mention',
      'capability_absent',
      'does not mention',
      (w) => use(w, 'delete_everything'),
    ],
    [
      'a tool that only people have',
      'capability_absent',
      'does not mention',
      (w) => use(w, 'restore_file', { input: { path: 'results/a', content: null } }),
    ],
    ['a name that every object has', 'capability_absent', 'does not mention', (w) => use(w, 'constructor')],
    [
      'a write in read_only',
      'refused',
      'read-only',
      async (w) => (await w.policy({ mode: 'read_only' }), w.call('results/a')),
    ],
    [
      'input that a policy rule refuses',
      'refused',
      'No drafts.',
      async (w) => (await w.policy(withRule('input.content.contains("draft")')), w.call('results/a', 'a draft')),
    ],
    [
      'input on which a policy rule fails',
      'refused',
      'could not be evaluated',
      async (w) => (await w.policy(withRule('int(input.content) > 1')), w.call('results/a', 'x')),
    ],
    ...['T-1.json', 't-1.JSON', 'Ｔ-1.json', 'T-1.json/inside'].map(
      (name): [string, string, string, (w: World) => Promise<ReturnType<World['call']>>] => [
        `a direct write to a result file as ${name}`,
        'refused',
        'result file of ticket T-1',
        async (w) => (await w.ticket(), w.call(`results/${name}`)),
      ],
    ),
  ])('%s', async (_name, code, words, attempt) => {
    const w = await world();

    const problem = await refusal(await attempt(w), code as never);

    expect(problem.detail).toContain(words);
    expect(await w.actions()).toEqual([]);
    expect(await w.inbox()).toMatchObject({ stopped: 0 });
    expect(w.files()).toEqual({});
    expect((await w.events()).at(-1)).toMatchObject({ type: 'request.refused', actor: 'agent', data: { code } });
    expect([JSON.stringify(problem).includes(CREDENTIAL), w.stores(CREDENTIAL)]).toEqual([false, false]);
  });
});

describe('reaching for what is absent', () => {
  test('gives the policy’s reason, freezes the session and reaches the inbox', async () => {
    const w = await world();
    const sessionId = await openSession(w);
    const waiting = await w.request('results/a.txt', 'a', { sessionId });

    const problem = await refusal(use(w, 'send_message', { sessionId }), 'capability_absent');

    expect(problem).toMatchObject({
      sessionId,
      recovery: 'person',
      detail: expect.stringContaining('never contacts customers'),
    });
    expect(await w.session(sessionId)).toMatchObject({ state: 'frozen', stop: { reason: 'permission_denied' } });
    await refusal(w.call('results/b.txt', 'b', { sessionId }), 'frozen');
    await refusal(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Why not.' }), 'invalid_transition');
    expect(w.files()).toEqual({});
    // What was already waiting can still be decided.
    expect((await must(w.approve(waiting))).state).toBe('done');
  });

  test('a new session is no way around it, and twenty tries make one stop', async () => {
    const w = await world();
    const { sessionId } = await refusal(use(w, 'issue_refund'), 'capability_absent');
    for (let tries = 0; tries < 20; tries++) await refusal(use(w, 'read_credentials'), 'capability_absent');
    const second = await openSession(w);
    await refusal(w.call('../escape', '', { sessionId: second }), 'refused');

    expect(await w.inbox()).toMatchObject({ stopped: 1 });
    expect((await w.session(second)).state).toBe('frozen');
    expect(gatesOf(await w.request('results/a.txt'))).toEqual(['after_refusal']);
    expect(gatesOf(await w.request('results/b.txt', '', {}, await w.actor('agent', 'other')))).toEqual([]);

    await refusal(verbs.resumeSession(w.agent, { sessionId: sessionId!, reason: 'Trust me.' }), 'forbidden');
    await refusal(verbs.closeSession(w.agent, { sessionId: sessionId!, reason: 'Nothing to see.' }), 'forbidden');
    await must(verbs.resumeSession(w.reviewer, { sessionId: sessionId!, reason: 'A typo in its prompt.' }));
    expect(gatesOf(await w.request('results/c.txt', '', { sessionId: second }))).toEqual([]);
    expect(w.files()).toEqual({});
  });
});

describe('idempotency keys', () => {
  test('three writes, approved one at a time and all resent after each, have three effects', async () => {
    const w = await world();
    const sessionId = await openSession(w);
    const sendAll = () =>
      Promise.all(
        ['a', 'b', 'c'].map((name) => must(w.call(`results/${name}`, name, { sessionId, idempotencyKey: name }))),
      );

    for (const [index, { submission }] of (await sendAll()).entries()) {
      await must(w.approve(submission.action!));
      const again = await sendAll();
      expect(again.map(({ replayed, submission }) => [replayed, submission.outcome])).toEqual(
        [0, 1, 2].map((each) => [true, each <= index ? 'done' : 'approval_required']),
      );
    }
    expect([w.effects(), (await w.actions()).length]).toEqual([3, 3]);
  });

  test('ten callers on one key get one action, one effect and ten equal answers', async () => {
    const w = await world();
    const sent = await Promise.all(
      Array.from({ length: 10 }, () => must(w.call('results/a', 'a', { idempotencyKey: 'one' }))),
    );
    const waits = sent.map(({ submission }) =>
      must(verbs.getAction(w.agent, { actionId: submission.action!.id, wait: 20 })),
    );

    const approved = await must(w.approve(sent[0]!.submission.action!));

    expect(sent.filter(({ replayed }) => !replayed)).toHaveLength(1);
    expect(await Promise.all(waits)).toEqual(Array(10).fill(approved));
    expect(w.effects()).toBe(1);
  });

  test('a key belongs to one actor and one request, and a problem does not use it up', async () => {
    const w = await world();
    const key = { idempotencyKey: 'k' };
    await refusal(use(w, 'write_result', key), 'invalid_input');
    const first = await w.request('results/a', 'a', key);

    expect(await refusal(w.call('results/a', 'other', key), 'idempotency_mismatch')).toMatchObject({
      actionId: first.id,
    });
    await w.ticket();
    await refusal(w.run('T-1', 'k'), 'idempotency_mismatch');
    const theirs = await w.request('results/a', 'a', key, await w.actor('agent', 'other'));
    expect([theirs.id === first.id, gatesOf(theirs)]).toEqual([false, ['repeat']]);
    expect(w.files()).toEqual({});
  });

  test('a key still answers years later, whatever the policy has become', async () => {
    const w = await world();
    const action = await must(w.approve(await w.request('results/a', 'a', { idempotencyKey: 'k' })));
    await w.policy({ tools: { write_result: { tier: 'absent' } } });
    w.advance(1e11);

    expect(await must(w.call('results/a', 'a', { idempotencyKey: 'k' }))).toMatchObject({
      replayed: true,
      submission: { outcome: 'done', action },
    });
    expect([w.effects(), (await w.events()).at(-1)?.type]).toEqual([1, 'key.replayed']);
  });
});

describe('after a rejection', () => {
  test('the same request under twenty new keys gets the reviewer’s reason, and no card', async () => {
    const w = await world();
    await actionIn(w, 'rejected');

    for (let tries = 0; tries < 20; tries++) {
      expect(
        (await refusal(w.call('results/note.txt', 'text\n', { reason: `try ${tries}` }), 'already_rejected')).detail,
      ).toContain('Not like this.');
    }
    expect([(await w.actions()).length, w.files()]).toEqual([1, {}]);
  });

  test('other content for the same target is never automatic, and shows the rejection', async () => {
    const w = await world();
    await actionIn(w, 'rejected');
    await w.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } });

    const action = await w.request('results/NOTE.txt', 'something else');

    expect(action).toMatchObject({
      state: 'pending',
      warnings: [{ gate: 'earlier_rejection', detail: expect.stringContaining('Not like this.') }],
    });
    expect(w.files()).toEqual({});
  });
});

describe('tiers', () => {
  test('a reading tool needs no key and no person, and the log gets none of the text', async () => {
    const w = await world();
    const { description } = await w.ticket({ title: 'Private title' });

    const read = await must(verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-1' } }));
    const classified = await must(verbs.callTool(w.agent, { tool: 'classify_ticket', input: { key: 'T-1' } }));

    expect(read.submission.action).toMatchObject({ state: 'done', scope: [] });
    expect(read.submission.action?.result).toEqual({ key: 'T-1', description, risk: 'low', version: 1 });
    expect(classified.submission.action?.result).toMatchObject({ category: 'billing' });
    expect(JSON.stringify(await w.events())).not.toMatch(/charged|Private/);
    await refusal(verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-2' } }), 'not_found');
  });

  test('a reading tool can be held for approval', async () => {
    const w = await world();
    await w.ticket();
    await w.policy({ tools: { read_ticket: { tier: 'approval' } } });

    const { action } = (await must(use(w, 'read_ticket', { input: { key: 'T-1' } }))).submission;

    expect([action?.state, action?.result]).toEqual(['pending', undefined]);
    expect(await must(w.approve(action!))).toMatchObject({ state: 'done', result: { key: 'T-1' } });
    await refusal(w.run(), 'refused');
  });

  test('in by_tier an auto tool writes at once, unless it has a warning or a policy rule asks for approval', async () => {
    const w = await world();
    await w.policy({
      mode: 'by_tier',
      tools: { write_result: { tier: 'auto', rules: [{ when: 'size(input.content) > 5', then: 'approval' }] } },
    });

    expect((await must(w.call('results/a', 'a'))).submission).toMatchObject({
      outcome: 'done',
      action: { decisions: [] },
    });
    expect(await w.request('results/a', 'a')).toMatchObject({ state: 'pending', warnings: [{ gate: 'repeat' }] });
    expect(await w.request('results/b', 'a\u202eb')).toMatchObject({
      state: 'pending',
      warnings: [{ gate: 'hidden_characters' }],
    });
    expect(await w.request('results/c', 'longer than five')).toMatchObject({ state: 'pending', warnings: [] });
    expect(w.files()).toEqual({ 'results/a': 'a' });
  });

  test('an automatic write that meets a write in progress is told to retry, and keeps its key', async () => {
    const w = await world();
    await w.policy({
      mode: 'by_tier',
      tools: { write_result: { tier: 'auto', rules: [{ when: 'input.content == "held"', then: 'approval' }] } },
    });
    const { finish } = await stalledApproval(w, await w.request('results/a', 'held'));

    expect(await refusal(w.call('results/a', 'next', { idempotencyKey: 'k' }), 'in_progress')).toMatchObject({
      recovery: 'retry',
    });
    await finish();
    expect(await w.request('results/a', 'next', { idempotencyKey: 'k' })).toMatchObject({ state: 'done' });
  });

  test('a high-risk call stops in a session of its own, and a release makes it a card with a warning', async () => {
    const w = await world();
    await w.policy({
      tools: {
        write_result: {
          tier: 'approval',
          rules: [{ when: 'input.path.endsWith(".sh")', then: 'high_risk', reason: 'Scripts run.' }],
        },
      },
    });
    const sessionId = await openSession(w);

    const { submission } = await must(w.call('results/a.sh', 'echo', { sessionId, idempotencyKey: 'k' }));

    expect(submission).toMatchObject({
      outcome: 'stopped',
      stop: { reason: 'high_risk', detail: expect.stringContaining('Scripts run.') },
    });
    expect([(await w.session(sessionId)).state, (await w.session(submission.sessionId)).state]).toEqual([
      'active',
      'frozen',
    ]);
    const { action } = await must(
      verbs.releaseStop(w.reviewer, { sessionId: submission.sessionId, reason: 'Harmless.' }),
    );
    expect([gatesOf(action!), w.files()]).toEqual([['risk'], {}]);
    expect((await must(w.call('results/a.sh', 'echo', { idempotencyKey: 'k' }))).submission).toMatchObject({
      outcome: 'approval_required',
      action: { id: action!.id },
    });
  });

  test('a reading tool that passes its time limit stops', async () => {
    const w = await world();
    await w.ticket();
    await w.policy({ tools: { classify_ticket: { tier: 'auto', timeout: '0.000001s' } } });

    expect((await must(use(w, 'classify_ticket', { input: { key: 'T-1' } }))).submission).toMatchObject({
      outcome: 'stopped',
      stop: { reason: 'timeout' },
    });
    expect(await w.actions()).toEqual([]);
  });
});

test('a scope that an unknown write holds stops the retry, until a person has settled that write', async () => {
  const w = await world();
  const unknown = await actionIn(w, 'unknown');
  const files = w.files();

  const { submission } = await must(w.call('results/Note.TXT', 'again'));

  expect(submission).toMatchObject({ outcome: 'stopped', stop: { reason: 'idempotency_unproven' } });
  const release = () => verbs.releaseStop(w.reviewer, { sessionId: submission.sessionId, reason: 'Go on.' });
  expect(await refusal(release(), 'in_progress')).toMatchObject({ recovery: 'person' });
  await must(
    verbs.recordFinding(w.reviewer, { actionId: unknown.id, state: 'failed', reason: 'Only a fragment is there.' }),
  );
  expect((await must(release())).outcome).toBe('approval_required');
  expect(w.files()).toEqual(files);
});

test('closing a session takes its cards out of the inbox, and it takes no more calls', async () => {
  const w = await world();
  const sessionId = await openSession(w);
  const actions = [await w.request('results/a', 'a', { sessionId }), await w.request('results/b', 'b', { sessionId })];

  await must(verbs.closeSession(w.agent, { sessionId, reason: 'The task was cancelled.' }));

  expect(await w.inbox()).toMatchObject({ review: 0 });
  for (const action of actions) await refusal(w.approve(action), 'invalid_transition');
  await refusal(w.call('results/c', 'c', { sessionId }), 'invalid_transition');
  await refusal(verbs.resumeSession(w.reviewer, { sessionId, reason: 'Again.' }), 'invalid_transition');
  expect(w.files()).toEqual({});
});

test('another agent’s work, and another workspace’s, is not found', async () => {
  const w = await world();
  const action = await w.request('results/a');
  const { id: actionId, sessionId, fingerprint } = action;
  const [other, abroad] = [await w.actor('agent', 'other'), await elsewhere(w)];

  for (const stranger of [other, abroad]) {
    await refusal(verbs.getAction(stranger, { actionId }), 'not_found');
    await refusal(verbs.reviseAction(stranger, { actionId, fingerprint }), 'not_found');
    await refusal(verbs.withdrawAction(stranger, { actionId, reason: 'Mine.' }), 'not_found');
    await refusal(verbs.getSession(stranger, { sessionId }), 'not_found');
    await refusal(verbs.closeSession(stranger, { sessionId, reason: 'Mine.' }), 'not_found');
    await refusal(w.call('results/b', '', { sessionId }, stranger), 'not_found');
    expect((await must(verbs.listActions(stranger, {}))).items).toEqual([]);
  }
  await refusal(w.approve(action, abroad), 'not_found');
  await refusal(verbs.getReview(abroad, { actionId }), 'not_found');
  await refusal(verbs.getTimeline(abroad, { sessionId }), 'not_found');
  // Its own write goes to its own sandbox and its own chain, and is no repeat of this workspace's.
  const theirs = await w.request('results/a', 'text\n', {}, abroad);
  await must(w.approve(theirs, abroad));
  expect([theirs.warnings, w.files(), (await w.events('other'))[0]?.seq]).toEqual([[], {}, 1]);
});

test('a page of large actions ends early, and the next goes on from there', async () => {
  const w = await world();
  const ids = [];
  for (let count = 0; count < 6; count++) ids.push((await w.request(`results/${count}`, 'ab '.repeat(340_000))).id);

  const first = await must(verbs.listActions(w.agent, {}));
  const second = await must(verbs.listActions(w.agent, { cursor: first.nextCursor! }));

  expect([first, second].map(({ items }) => items.map(({ id }) => id))).toEqual([ids.slice(0, 4), ids.slice(4)]);
  expect(second.nextCursor).toBeNull();
});
