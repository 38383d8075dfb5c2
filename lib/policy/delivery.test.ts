import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { verbs } from '@/lib/countersign';
import { worldWith } from '@/test/connected';
import { must, refusal } from '@/test/installation';
import { recorder } from '@/test/upstream/recorder';
import { SUGGESTION } from '@/test/world';

const TOOL = 'helpdesk__update_ticket';
const manual = readFileSync('docs/connectors.md', 'utf8');
const example = (words: string) =>
  [...manual.matchAll(/```\w+\n(.*?)```/gs)].find(([, block]) => block!.includes(words))![1]!;
const POLICY = example('suggestions:');

/** The worked example of the manual, with a helpdesk on loopback. */
async function helpdesk(yaml: string | null = POLICY) {
  const api = await recorder();
  const file = example('"endpoints"')
    .replace('https://helpdesk.example.com', api.url)
    .replace('HELPDESK_TOKEN', 'CRM_SECRET');
  const w = await worldWith(JSON.parse(file));
  if (yaml) await must(verbs.applyPolicy(w.admin, { yaml }));
  await w.ticket({ key: '4711' });
  const suggest = async (more: object = {}) => (await must(w.suggest({ key: '4711', ...more }))).submission;
  return { ...w, api, suggested: suggest };
}

test('the manual’s example updates the ticket where it lives, once, and writes no file', async () => {
  const w = await helpdesk();
  const { action } = await w.suggested({ idempotencyKey: 'k' });
  expect(action).toMatchObject({ tool: TOOL, state: 'pending', scope: ['ticket:4711', expect.any(String)] });
  expect(w.api.requests).toEqual([]);
  await must(w.approve(action!));

  expect((await w.suggested({ idempotencyKey: 'k' })).outcome).toBe('done');
  expect(w.api.requests.map(({ line, body }) => `${line}\n\n${body}\n`)).toEqual([example('PUT /api')]);
  expect([w.files(), await w.flaws()]).toEqual([{}, []]);
  const { card, ticket } = await must(verbs.getCertificate(w.admin, { actionId: action!.id }));
  expect([card.outside, ticket!.key]).toEqual([true, '4711']);
});

test('only a ticket’s own suggestion makes the call, and it is revised through the suggestion', async () => {
  const w = await helpdesk();
  const input = { id: 4711, note: { body: 'Closed.' } };
  expect(await w.toolNames()).not.toContain(TOOL);
  await refusal(w.send(TOOL, input), 'refused');

  const { id: actionId, fingerprint } = (await must(w.run('4711'))).submission.action!;
  await refusal(verbs.reviseAction(w.reviewer, { actionId, fingerprint, input }), 'refused');
  const recommendation = '{{ action.id }}", "public": true';
  const revised = await must(
    verbs.reviseAction(w.reviewer, { actionId, fingerprint, suggestion: { ...SUGGESTION, recommendation } }),
  );
  await must(w.approve(revised));
  expect(JSON.parse(w.api.requests[0]!.body).note).toEqual({ body: `Suggested: ${recommendation}`, public: false });
});

test('an unknown update holds its ticket against any other suggestion', async () => {
  const w = await helpdesk();
  w.api.answer = (request) => request.socket.destroy();
  expect((await must(w.approve((await w.suggested()).action!))).state).toBe('unknown');
  expect((await w.suggested({ recommendation: 'Something else.' })).stop).toMatchObject({
    reason: 'idempotency_unproven',
  });
});

test('a stop that is released goes to the helpdesk too', async () => {
  const w = await helpdesk();
  await w.ticket({ key: '12', description: 'Something that no rule knows about.' });
  const { sessionId, outcome } = (await must(w.run('12'))).submission;
  const { action } = await must(
    verbs.releaseStop(w.reviewer, { sessionId, reason: 'I read it.', suggestion: SUGGESTION }),
  );
  expect([outcome, action]).toMatchObject(['stopped', { tool: TOOL, input: { id: 12 } }]);
});

test('adding, changing or removing the mapping makes waiting suggestions stale, and no other write', async () => {
  const w = await helpdesk(null);
  const { tools, suggestions } = parse(POLICY);
  const [toFile, direct] = [(await w.suggested()).action!, await w.request('results/note')];
  expect(await w.policy({ tools, suggestions })).toMatchObject({ staleActions: 1 });
  await refusal(
    verbs.reviseAction(w.reviewer, { actionId: toFile.id, fingerprint: toFile.fingerprint }),
    'invalid_transition',
  );

  await w.suggested();
  suggestions.input.id = '{{ int(("HD-" + ticket.key).substring(3)) + ticket.version }}';
  expect(await w.policy({ tools, suggestions })).toMatchObject({ staleActions: 1 });
  expect((await w.suggested()).action!.input).toMatchObject({ id: 4712 });
  expect(await w.policy({ tools })).toMatchObject({ staleActions: 1 });
  expect((await w.read(direct)).state).toBe('pending');
});

test('a ticket that the mapping does not fit is refused, and says so', async () => {
  const w = await helpdesk();
  await w.ticket({ key: 'SYN-1' });
  expect((await refusal(w.run('SYN-1'), 'refused')).detail).toContain('could not be filled in for ticket SYN-1');
  await must(verbs.applyPolicy(w.admin, { yaml: POLICY.replace('int(ticket.key)', 'ticket.key') }));
  expect((await refusal(w.run('4711'), 'invalid_input')).detail).toContain(
    'The policy’s suggestions section built this input',
  );
});

test.each([
  ['suggestion.category', 'suggestion.categry', 'categry', 10],
  ['suggestion.category', 'ticket.description', 'description', 10],
  ["'{{ int(ticket.key) }}'", '{{ ticket.key }}', 'it needs quotes around it', 9],
  ['recommendation }}', 'recommendation }', 'its braces are not closed', 12],
  ['    tags:', '    tag:', 'has no argument named tag', 10],
  ["    id: '{{ int(ticket.key) }}'\n", '', 'needs the argument id', 8],
  ['tool: helpdesk__update_ticket', 'tool: read_ticket', 'Suggestions cannot go to read_ticket', 7],
  ['tier: approval', 'tier: absent', 'Suggestions cannot go to helpdesk__update_ticket', 7],
])('a mapping with %j written as %j is refused with its line', async (right, wrong, detail, line) => {
  const w = await helpdesk(null);
  const applied = await verbs.applyPolicy(w.admin, { yaml: POLICY.replace(right, wrong) });
  expect((await refusal(applied, 'invalid_input')).detail).toContain(detail);
  expect(applied).toMatchObject({ problem: { line } });
});
