import { expect, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { QUIET_MS } from '@/lib/harness/current-session';
import { must } from '@/test/installation';
import { serve } from '@/test/served';
import { WEEK_MS } from '@/test/states';
import { SUGGESTION, world } from '@/test/world';

const WRITE = { path: 'results/a.txt', content: 'a' };
const HIGH_RISK = { write_result: { tier: 'approval', rules: [{ when: 'input.content == "a"', then: 'high_risk' }] } };

async function connectedAgent(query?: string) {
  const w = await serve(await world());
  const mcp = await w.connect(undefined, query);
  return { w, mcp, write: (more: object = {}) => mcp.call('write_result', { ...WRITE, ...more }) };
}

test('three writes, all resent after each approval, have three effects', async () => {
  const { w, write } = await connectedAgent();
  const sendAll = () => Promise.all(['a', 'b', 'c'].map((name) => write({ path: `results/${name}` })));
  await sendAll();

  for (let approved = 1; approved <= 3; approved++) {
    await must(w.approve(await w.nextCard()));
    expect((await sendAll()).filter(({ text }) => text.includes('was not run again'))).toHaveLength(approved);
  }
  expect([(await w.actions()).length, w.effects()]).toEqual([3, 3]);
  expect((await must(verbs.verifyLog(w.admin, {}))).flaws).toEqual([]);
});

test('ten callers at once share one session, one card and one effect, and get equal answers', async () => {
  const w = await serve(await world());
  const calls = Array.from({ length: 10 }, () => verbs.joinCall(w.agent, { tool: 'write_result', input: WRITE }));
  await vi.waitFor(async () =>
    expect((await w.events()).filter(({ type }) => type === 'key.replayed')).toHaveLength(9),
  );

  await must(w.approve(await w.nextCard()));

  const answers = await Promise.all(calls.map(must));
  expect(answers).toEqual(Array(10).fill(answers[0]));
  expect([answers[0]!.outcome, answers[0]!.endedEarlier, w.effects()]).toEqual(['done', false, 1]);
  expect((await w.events()).filter(({ type }) => type === 'session.opened')).toHaveLength(1);
});

test('a call joins its action after a restart, and through another process', async () => {
  const { w, write } = await connectedAgent();
  const { id } = await write();
  await w.server.close();
  const restarted = await serve(await world(w.dataDir));
  const mcp = await restarted.connect('2025-11-25', 'wait=0', w.agent.token);

  expect(await mcp.call('write_result', { content: 'a', path: WRITE.path })).toMatchObject({ id, state: 'pending' });
  await must(w.approve(await w.nextCard()));
  expect(await mcp.call('write_result', WRITE)).toMatchObject({ id, state: 'done', endedEarlier: true });
  expect(w.effects() + restarted.effects()).toBe(1);
});

test('a repeat has to be asked for, is shown as one even on the auto tier, and is made once', async () => {
  const { w, mcp, write } = await connectedAgent();
  await w.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } });
  const first = await write();
  expect((await write()).text).toContain(
    `not run again. Its earlier result follows. To really do it a second time, call repeat_action with actionId "${first.id}"`,
  );

  const ask = () => mcp.call('repeat_action', { actionId: first.id, reason: 'The file was wiped.' });
  const [repeat, twin] = await Promise.all([ask(), ask()]);
  const card = await w.nextCard();
  expect([repeat.id, twin.id, (await write()).id]).toEqual([card.id, card.id, card.id]);
  expect(card).toMatchObject({ input: WRITE, reason: 'The file was wiped.', warnings: [{ gate: 'repeat' }] });

  await must(w.approve(card));
  expect(await ask()).toMatchObject({ id: card.id, endedEarlier: true });
  expect(await w.actions()).toHaveLength(2);
});

test('after an edit, the original and the edited call both learn what was done, with no new card', async () => {
  const { w, write } = await connectedAgent();
  await write();
  const { id, fingerprint } = await w.nextCard();
  const input = { ...WRITE, content: 'edited' };
  await must(w.approve(await must(verbs.reviseAction(w.reviewer, { actionId: id, fingerprint, input }))));

  expect((await write()).text).toMatch(/not run again.*edited before it ran.*"content":"edited"/s);
  expect(await write(input)).toMatchObject({ id, endedEarlier: true });
  expect(await w.actions()).toHaveLength(1);
});

test('a rejection reaches the agent however it asks again', async () => {
  const { w, mcp, write } = await connectedAgent();
  const { id } = await write();
  await must(w.decide(await w.nextCard(), 'reject'));
  const elsewhere = await w.connect(undefined, 'wait=0&session=fresh');

  const answers = [
    ...(await Promise.all(Array.from({ length: 20 }, () => write()))),
    await mcp.call('repeat_action', { actionId: id, reason: 'Please.' }),
    await elsewhere.call('write_result', WRITE),
  ];

  for (const answer of answers)
    expect([answer.isError, answer.text]).toEqual([true, expect.stringContaining('Not like this.')]);
  expect(await w.actions()).toHaveLength(1);
  await write({ content: 'other' });
  expect((await w.nextCard()).warnings).toMatchObject([{ gate: 'earlier_rejection' }]);
});

test('an expired call says that it was not rejected, and is renewed in place', async () => {
  const { w, mcp, write } = await connectedAgent('wait=0&session=weekly');
  const { id } = await write();
  w.advance(WEEK_MS);

  expect(await write()).toMatchObject({ id, state: 'expired', text: expect.stringContaining('not a rejection') });
  const renew = () => mcp.call('repeat_action', { actionId: id, reason: 'Still needed.' });
  expect(await Promise.all([renew(), renew()])).toMatchObject([
    { id, state: 'pending' },
    { id, state: 'pending' },
  ]);
  expect(await w.actions()).toMatchObject([{ revision: 2 }]);
});

test('an answer sent twice makes one card, and needs a question', async () => {
  const { w, mcp, write } = await connectedAgent();
  const { id: actionId } = await write();
  const answer = () => mcp.call('answer_question', { actionId, answer: 'Ada asked for it.' });
  expect((await answer()).code).toBe('invalid_transition');
  await must(w.decide(await w.nextCard(), 'request_info'));

  const answers = [...(await Promise.all([answer(), answer()])), await answer()];

  expect(answers.map(({ state }) => state)).toEqual(['pending', 'pending', 'pending']);
  expect(await w.nextCard()).toMatchObject({ revision: 2, note: 'Ada asked for it.' });
  expect((await mcp.call('withdraw_action', { actionId, reason: 'Not needed.' })).text).toContain('withdrawn');
  expect((await write()).state).toBe('withdrawn');
});

test('the same suggestion joins its card, and one with an invented quote says which', async () => {
  const { w, mcp } = await connectedAgent();
  await w.ticket();
  const suggest = (more: object = {}) =>
    mcp.call('suggest_on_ticket', { key: 'T-1', ticketVersion: 1, ...SUGGESTION, ...more });

  expect((await suggest()).id).toBe((await suggest({ key: 't-1' })).id);
  expect((await suggest({ evidence: [{ kind: 'quote', text: 'thrice' }] })).text).toMatch(
    /^Stopped \(source_missing\).*thrice/,
  );
  expect(await w.actions()).toHaveLength(1);
});

test('a read that needs nobody is made afresh each time', async () => {
  const { w, mcp } = await connectedAgent();
  for (const description of ['First words.', 'Second words.']) {
    await w.ticket({ description });
    expect((await mcp.call('read_ticket', { key: 'T-1' })).structuredContent.description).toBe(description);
  }
});

test('the configuration names the session, and agents share none', async () => {
  const { w, write } = await connectedAgent();
  const other = await w.actor('agent', 'other');
  const opened = await must(verbs.openSession(w.agent, {}));
  const sessionOf = async (query: string, token?: string) =>
    (await (await w.connect(undefined, `wait=0&${query}`, token)).call('write_result', WRITE)).sessionId;
  const { id, sessionId: shared } = await write();
  const named = await sessionOf('session=夜班-1');

  expect([await sessionOf(''), await sessionOf('session=夜班-1'), await sessionOf(`session=${opened.id}`)]).toEqual([
    shared,
    named,
    opened.id,
  ]);
  expect(
    new Set([shared, named, await sessionOf('', other.token), await sessionOf('session=夜班-1', other.token)]).size,
  ).toBe(4);
  await expect(sessionOf(`session=${shared}`, other.token)).rejects.toThrow('no session');
  const stranger = await w.connect(undefined, 'wait=0', other.token);
  for (const [tool, more] of [
    ['wait_for_action'],
    ['repeat_action', { reason: 'x' }],
    ['answer_question', { answer: 'x' }],
  ] as const)
    expect((await stranger.call(tool, { actionId: id, ...more })).code).toBe('not_found');
});

test('the shared session lasts while anything in it is open, and then until it has been quiet', async () => {
  const { w, write } = await connectedAgent();
  const { id, sessionId } = await write();
  w.advance(2 * QUIET_MS);
  expect(await write()).toMatchObject({ id });
  await must(w.approve(await w.nextCard()));
  expect(await write()).toMatchObject({ id, state: 'done' });

  w.advance(QUIET_MS);

  expect((await write()).sessionId).not.toBe(sessionId);
  expect((await w.nextCard()).warnings).toMatchObject([{ gate: 'repeat' }]);
});

test('a frozen session takes no new call until a person resumes it, and another is no way around', async () => {
  const { w, mcp, write } = await connectedAgent();
  await w.ticket();
  const { id, sessionId } = await write();
  await mcp.call('issue_refund');
  w.advance(2 * QUIET_MS);

  const refused = await write({ path: 'results/b' });
  expect([refused.code, refused.text]).toEqual(['frozen', expect.stringContaining('issue_refund')]);
  expect((await mcp.call('suggest_on_ticket', { key: 'T-1', ticketVersion: 1, ...SUGGESTION })).code).toBe('frozen');
  expect((await mcp.call('read_ticket', { key: 'T-1' })).code).toBe('frozen');
  expect(await write()).toMatchObject({ id, state: 'pending' });
  const around = await (
    await w.connect(undefined, 'wait=0&session=b')
  ).call('write_result', { ...WRITE, path: 'results/c' });
  expect((await w.read(around)).warnings).toMatchObject([{ gate: 'after_refusal' }]);

  const waiting = (await w.connect(undefined, '')).call('wait_for_action', {
    actionId: /stp_\w+/.exec(refused.text)![0],
  });
  await must(verbs.resumeSession(w.reviewer, { sessionId, reason: 'Seen.' }));
  expect((await waiting).text).toContain('calls are taken again');
  expect(await write({ path: 'results/b' })).toMatchObject({ sessionId, state: 'pending' });
});

test('after a person closes the session, the next call opens a new one, where what was done is a repeat', async () => {
  const { w, write } = await connectedAgent();
  await w.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } });
  const { sessionId } = await write();
  await must(verbs.closeSession(w.reviewer, { sessionId, reason: 'Enough.' }));

  const again = await write();

  expect([again.sessionId === sessionId, again.state, w.effects()]).toEqual([false, 'pending', 1]);
});

test('a high-risk call is one stop, which the agent can follow to its result while other work goes on', async () => {
  const { w, write } = await connectedAgent();
  await w.policy({ tools: HIGH_RISK });
  const stopped = await write();
  expect([stopped.text, (await write()).id]).toEqual([expect.stringContaining('Stopped (high_risk)'), stopped.id]);
  expect((await write({ path: 'results/b', content: 'b' })).state).toBe('pending');

  const waiting = (await w.connect(undefined, '')).call('wait_for_action', { actionId: stopped.id });
  const { action } = await must(verbs.releaseStop(w.reviewer, { sessionId: stopped.sessionId, reason: 'Checked.' }));
  await must(w.approve(action!));

  expect(await waiting).toMatchObject({ id: action!.id, state: 'done' });
  expect(await write()).toMatchObject({ id: action!.id, endedEarlier: true });
});

test('a stop that a person closed stays closed to a resent call', async () => {
  const { w, mcp, write } = await connectedAgent();
  await w.policy({ tools: HIGH_RISK });
  const { id, sessionId } = await write();
  await must(verbs.closeSession(w.reviewer, { sessionId, reason: 'No.' }));

  expect([(await write()).text, (await w.inbox()).stopped]).toEqual([expect.stringContaining('A person closed'), 0]);
  expect((await mcp.call('repeat_action', { actionId: id, reason: 'Ada insists.' })).text).toContain(
    'Stopped (high_risk)',
  );
  expect([await w.actions(), (await w.inbox()).stopped]).toEqual([[], 1]);
});
