import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must, refusal } from '@/test/installation';
import { CREDENTIAL, SUGGESTION, world, type World } from '@/test/world';

const quote = (text: string) => ({ kind: 'quote' as const, text });
const rule = (ruleId: string) => ({ kind: 'rule' as const, ruleId });

async function withTicket() {
  const w = await world();
  await w.ticket();
  return w;
}

async function billingRule(w: World) {
  return (await must(verbs.tryRules(w.admin, { description: 'I was charged twice.' }))).matches.find(
    ({ strength }) => strength === 'strong',
  )!.ruleId;
}

test('an outside agent’s reading and classifying are not observed, and never logged as done', async () => {
  const w = await withTicket();

  const { submission } = await must(
    w.suggest({ evidence: [quote('charged twice'), rule(await billingRule(w)), { kind: 'none' }] }),
  );

  expect(submission.suggestion?.evidence.map(({ status }) => status)).toEqual(['verified', 'verified', 'none']);
  expect((await must(verbs.getReview(w.reviewer, { actionId: submission.action!.id }))).observed).toEqual({
    read: false,
    classify: false,
  });
  expect([submission.outcome, w.files()]).toEqual(['approval_required', {}]);
});

test.each([
  [
    'one true quote, one invented and one claim with none',
    [quote('charged twice'), quote('promised a refund'), { kind: 'none' }],
    ['verified', 'not_found', 'none'],
  ],
  ['no evidence', [], []],
  ['only a claim', [{ kind: 'none' }], ['none']],
  ['a quote in other letters', [quote('Charged Twice')], ['not_found']],
  ['a rule that does not exist', [quote('charged'), rule('MADE-UP')], ['verified', 'not_found']],
  ['a rule that does not match', [rule('DOC-01')], ['not_found']],
])('%s stops, and each piece is labelled', async (_name, evidence, statuses) => {
  const w = await withTicket();

  const { submission } = await must(w.suggest({ evidence }));

  expect([submission.stop?.reason, submission.suggestion?.evidence.map(({ status }) => status)]).toEqual([
    'source_missing',
    statuses,
  ]);
  expect([await w.actions(), w.files()]).toEqual([[], {}]);
  expect(JSON.stringify(await w.events())).not.toMatch(/promised|charged/i);
});

test('a cited rule that gives another category is a conflict', async () => {
  const w = await withTicket();

  const { submission } = await must(w.suggest({ category: 'delivery', evidence: [rule(await billingRule(w))] }));

  expect([submission.stop?.reason, submission.stop?.detail, w.files()]).toEqual([
    'result_conflict',
    expect.stringContaining('gives billing, not delivery'),
    {},
  ]);
});

test('a true quote under another conclusion is a card with a warning', async () => {
  const w = await withTicket();

  expect((await must(w.suggest({ category: 'delivery' }))).submission.action?.warnings).toMatchObject([
    { gate: 'skill_disagrees' },
  ]);
});

test.each([
  ['stale', { ticketVersion: 2 }],
  ['not_found', { key: 'T-2' }],
  ['invalid_input', { category: 'made_up' }],
  ['invalid_input', { confidenceNote: undefined }],
  ['invalid_input', { evidence: [quote('  ')] }],
  ['invalid_input', { evidence: [{ ...quote('never said'), status: 'verified' }] }],
  ['invalid_input', { path: 'results/other.json' }],
  ['secret_in_input', { recommendation: `Log in with ${CREDENTIAL}` }],
] as const)('a suggestion is %s with %j', async (code, change) => {
  const w = await withTicket();

  await refusal(w.suggest(change), code);

  expect([await w.actions(), (await w.inbox()).stopped, w.files()]).toEqual([[], 0, {}]);
});

test('a ticket’s action is revised through its suggestion, and the evidence is checked again', async () => {
  const w = await withTicket();
  const { id: actionId, fingerprint } = (await must(w.suggest())).submission.action!;

  await refusal(
    verbs.reviseAction(w.reviewer, { actionId, fingerprint, input: { path: 'results/T-1.json', content: '{}' } }),
    'refused',
  );
  await refusal(
    verbs.reviseAction(w.agent, {
      actionId,
      fingerprint,
      suggestion: { ...SUGGESTION, evidence: [quote('invented')] },
    }),
    'refused',
  );
  const corrected = await must(
    verbs.reviseAction(w.reviewer, { actionId, fingerprint, suggestion: { ...SUGGESTION, category: 'returns' } }),
  );

  await must(w.approve(corrected));
  expect(JSON.parse(w.files()['results/T-1.json']!)).toMatchObject({ category: 'returns', actionId });
});

test('a release covers the agent’s answer to a question, and not new claims of its own', async () => {
  const w = await withTicket();
  const evidence = [quote('charged twice'), quote('invented')];
  const { sessionId } = (await must(w.suggest({ evidence }))).submission;
  const released = (await must(verbs.releaseStop(w.reviewer, { sessionId, reason: 'The first quote is enough.' })))
    .action!;
  const { id: actionId, fingerprint } = await must(w.decide(released, 'request_info'));

  await refusal(
    verbs.reviseAction(w.agent, {
      actionId,
      fingerprint,
      suggestion: { ...SUGGESTION, evidence: [quote('charged twice'), quote('another invention')] },
    }),
    'refused',
  );
  const answered = await must(verbs.reviseAction(w.agent, { actionId, fingerprint, note: 'From the order page.' }));

  expect(answered.warnings).toEqual(released.warnings);
});
