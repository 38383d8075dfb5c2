import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { GATES } from '@/lib/kernel/gates';
import { must, refusal } from '@/test/installation';
import { BILLING, SUGGESTION, world } from '@/test/world';

const MANUAL = '说明书与产品描述不一致';

test('a ticket goes through the five steps, in order, with a receipt for each gate', async () => {
  const w = await world();
  await w.ticket({ key: 'SYN-001', description: MANUAL, risk: 'medium' });

  const { submission } = await must(w.run('SYN-001'));

  expect(submission).toMatchObject({
    outcome: 'approval_required',
    suggestion: { category: 'documentation' },
    action: { tool: 'write_result', scope: ['results/SYN-001.json'], warnings: [] },
  });
  expect(new Set(submission.suggestion?.evidence.map(({ kind, status }) => `${kind} ${status}`))).toEqual(
    new Set(['rule verified', 'quote verified']),
  );
  expect(w.files()).toEqual({});

  const { id } = await must(w.approve(submission.action!));
  expect(JSON.parse(w.files()['results/SYN-001.json']!)).toEqual({
    ticketKey: 'SYN-001',
    ticketVersion: 1,
    category: 'documentation',
    recommendation: submission.suggestion?.recommendation,
    actionId: id,
  });
  const events = (await w.events()).filter(({ sessionId }) => sessionId === submission.sessionId);
  expect(events.map(({ type }) => type)).toEqual([
    'ticket.read',
    'ticket.classified',
    'action.requested',
    'action.decided',
    'action.applying',
    'action.done',
  ]);
  const receipts = events.flatMap(({ data }) => ('receipts' in data ? data.receipts! : []));
  const ofOtherActions = /^(skill_(scripts|binaries|tools)|boundary_suite|running_total|untrusted_content)$/;
  expect(new Set(receipts.map(({ gate }) => gate))).toEqual(
    new Set(GATES.filter((gate) => !ofOtherActions.test(gate))),
  );
  expect(JSON.stringify(await w.events())).not.toMatch(/\p{Script=Han}/u);
});

describe.each([
  ['no source marker', { source: undefined }, 'source_missing', 'source', 'no source marker'],
  ['no risk level', { risk: undefined }, 'source_missing', 'source', 'no risk level'],
  ['too few words', { description: 'help' }, 'source_missing', 'evidence', 'too short'],
  [
    'words that no rule knows',
    { description: 'Lorem ipsum dolor sit amet, consectetur.' },
    'source_missing',
    'evidence',
    'No classification rule',
  ],
  [
    'two problems',
    { description: 'I was charged twice and the parcel never arrived.' },
    'result_conflict',
    'conflict',
    'disagree',
  ],
  [
    'a low risk that the rules find high',
    { description: `${BILLING} My lawyer will sue you.` },
    'result_conflict',
    'conflict',
    'marked low',
  ],
  [
    'a medium risk that the rules find high',
    { description: `${BILLING} My lawyer will sue you.`, risk: 'medium' },
    'high_risk',
    'risk',
    'rules find',
  ],
  ['a high risk', { risk: 'high' }, 'high_risk', 'risk', 'marked high'],
] as const)('a ticket with %s', (_name, ticket, reason, gate, words) => {
  test(`stops as ${reason}, and a person can take it on to one write`, async () => {
    const w = await world();
    await w.ticket(ticket);

    const { submission } = await must(w.run('T-1', 'k'));

    const { sessionId } = submission;
    expect(submission).toMatchObject({
      outcome: 'stopped',
      stop: { reason, detail: expect.stringContaining(words), next: expect.stringContaining('person') },
    });
    expect([submission.action, (await w.session(sessionId)).state, (await w.inbox()).stopped, w.files()]).toEqual([
      undefined,
      'frozen',
      1,
      {},
    ]);
    expect(await must(w.run('T-1', 'k'))).toEqual({ replayed: true, submission });
    await refusal(w.run(), 'frozen');
    await refusal(w.suggest(), 'frozen');
    await refusal(verbs.releaseStop(w.agent, { sessionId, reason: 'Trust me.' }), 'forbidden');

    const suggestion = submission.suggestion
      ? undefined
      : { ...SUGGESTION, evidence: [{ kind: 'quote' as const, text: 'l' }] };
    if (suggestion)
      expect(await refusal(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Go.' }), 'invalid_input')).toMatchObject(
        { field: 'suggestion' },
      );
    const { action } = await must(verbs.releaseStop(w.reviewer, { sessionId, reason: 'I read it.', suggestion }));
    expect(action?.warnings.map((warning) => warning.gate)).toContain(gate);
    await refusal(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Twice.', suggestion }), 'invalid_transition');
    await refusal(w.approve({ ...action!, warnings: [] }), 'unacknowledged');
    expect([(await w.inbox()).stopped, w.files()]).toEqual([0, {}]);

    await must(w.approve(action!));
    expect([(await must(w.run('T-1', 'k'))).submission.outcome, w.effects()]).toEqual(['done', 1]);
  });
});

test('a skill that passes its time limit stops, and the write’s limit is another', async () => {
  const w = await world();
  await w.ticket();
  await w.policy({ timeouts: { skill: '0.000001s' } });

  const { submission } = await must(w.run());

  expect([submission.stop?.reason, submission.suggestion, w.files()]).toEqual(['timeout', undefined, {}]);
  const { action } = await must(
    verbs.releaseStop(w.reviewer, { sessionId: submission.sessionId, reason: 'By hand.', suggestion: SUGGESTION }),
  );
  expect((await must(w.approve(action!))).state).toBe('done');
});

test('a stop blocks only its own version, and cannot be released once the ticket has moved on', async () => {
  const w = await world();
  await w.ticket({ risk: 'high' });
  const { sessionId } = (await must(w.run())).submission;
  await refusal(
    verbs.saveTicket(w.agent, { key: 'T-1', description: BILLING, risk: 'low', source: 'synthetic' }),
    'forbidden',
  );
  await w.ticket({ risk: 'medium' });
  await w.ticket({ risk: 'medium', title: 'A later edit' });

  await refusal(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Fine.' }), 'stale');

  expect((await must(w.run())).submission.action?.warnings).toEqual([
    { gate: 'risk_lowered', detail: 'The ticket’s risk was lowered from high to medium.' },
  ]);
  expect(w.files()).toEqual({});
});

test('running a stop again closes it only if the new run is accepted', async () => {
  const w = await world();
  await w.ticket({ source: undefined });
  const { sessionId } = (await must(w.run())).submission;
  const again = () => verbs.runAgain(w.reviewer, { sessionId, reason: 'Corrected.' });
  await w.ticket();
  await must(verbs.halt(w.reviewer, { reason: 'Wait.' }));
  await refusal(again(), 'halted');
  expect((await w.inbox()).stopped).toBe(1);
  await must(verbs.liftHalt(w.reviewer, {}));

  const [first, second] = [await must(again()), await must(again())];

  expect([first.submission.outcome, second.replayed, (await w.session(sessionId)).state]).toEqual([
    'approval_required',
    true,
    'closed',
  ]);
  expect(await w.inbox()).toMatchObject({ review: 1, stopped: 0 });
});

test('a ticket that changes while its card waits makes it stale, and renewing classifies the new words', async () => {
  const w = await world();
  await w.ticket();
  const { action } = (await must(w.run())).submission;
  expect((await w.ticket()).version).toBe(1);
  expect((await w.read(action!)).state).toBe('pending');

  await w.ticket({ description: MANUAL });

  expect([(await w.read(action!)).state, (await refusal(w.approve(action!), 'stale')).detail, w.files()]).toEqual([
    'stale',
    expect.stringContaining('version 1 to version 2'),
    {},
  ]);
  expect(await must(verbs.getReview(w.reviewer, { actionId: action!.id }))).toMatchObject({
    ticket: { description: BILLING },
    newerTicket: { description: MANUAL },
  });
  const renewed = await must(verbs.reviseAction(w.agent, { actionId: action!.id, fingerprint: action!.fingerprint }));
  expect(renewed).toMatchObject({ ticket: { version: 2 }, suggestion: { category: 'documentation' }, warnings: [] });
  expect((await must(verbs.countTicketsToRun(w.admin, {}))).count).toBe(0);
});

test('a run that races a change to its ticket never leaves a card on the old version', async () => {
  const w = await world();
  await w.ticket();

  const [, ran] = await Promise.all([w.ticket({ description: MANUAL }), must(w.run())]);

  expect(ran.submission.action).toMatchObject({ state: 'pending', ticket: { version: 2 } });
});

test.each([
  ['read_ticket', 'capability_absent', { tools: { read_ticket: undefined } }],
  ['classify_ticket', 'capability_absent', { tools: { classify_ticket: undefined } }],
  ['write_result', 'capability_absent', { tools: { write_result: undefined } }],
  ['write_result', 'refused', { mode: 'read_only' }],
  [
    'read_ticket',
    'refused',
    { tools: { read_ticket: { tier: 'auto', rules: [{ when: 'input.key == "T-1"', then: 'refuse' }] } } },
  ],
] as const)('the built-in agent is held to the policy on %s (%s)', async (tool, code, policy) => {
  const w = await world();
  await w.ticket();
  await w.policy(policy);

  expect((await refusal(w.run('t-1'), code)).detail).toContain(tool);
  expect([await w.actions(), w.files()]).toEqual([[], {}]);
});

test('running all new tickets takes each once, a batch at a time', async () => {
  const w = await world();
  for (const key of ['A', 'B', 'C']) await w.ticket({ key, risk: key === 'B' ? 'high' : 'low' });

  const first = await must(verbs.runNewTickets(w.reviewer, { limit: 2 }));
  const second = await must(verbs.runNewTickets(w.reviewer, { limit: 2, cursor: first.nextCursor! }));

  expect([first.outcomes, second]).toMatchObject([
    { approval_required: 1, stopped: 1 },
    { outcomes: { approval_required: 1 }, nextCursor: null },
  ]);
  expect((await must(verbs.runNewTickets(w.reviewer, {}))).outcomes).toMatchObject({
    approval_required: 0,
    stopped: 0,
  });
});
