import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { connected, PATIENTLY, REFUND } from '@/test/connected';
import { must } from '@/test/installation';
import { REVISIONS } from '@/test/mcp';
import { serve } from '@/test/served';
import { PLANTED } from '@/test/upstream/upstream';
import { BILLING, CREDENTIAL, latch, SUGGESTION, world } from '@/test/world';

const WRITE = { path: 'results/a.txt', content: 'a' };
const ABOUT_ACTIONS = ['wait_for_action', 'answer_question', 'repeat_action', 'withdraw_action'];
const ABOUT_SKILLS = ['list_skills', 'read_skill'];

describe.each(REVISIONS)('revision %s', (revision) => {
  test('lists only the tools that the agent has', async () => {
    const w = await serve(await world());
    const mcp = await w.connect(revision);

    expect(await mcp.names()).toEqual([
      ...['read_ticket', 'classify_ticket', 'write_result', ...ABOUT_ACTIONS],
      ...['list_tickets', 'list_categories', 'suggest_on_ticket', ...ABOUT_SKILLS],
    ]);
    expect(JSON.stringify((await mcp.client.listTools()).tools.map((tool) => tool.inputSchema))).not.toMatch(
      /"(session|sessionId|wait)"/,
    );
    await must(verbs.applyPolicy(w.admin, { yaml: 'tools: {}' }));
    expect(await mcp.names()).toEqual([...ABOUT_ACTIONS, ...ABOUT_SKILLS]);
    await expect(mcp.call('list_tickets')).rejects.toMatchObject({ code: -32602 });
  });

  test('a write waits for its approval, says so meanwhile, and then gives its result', async () => {
    const w = await serve(await world());
    const mcp = await w.connect(revision, '');
    const heard = latch();

    const calling = mcp.call('write_result', WRITE, { onprogress: heard.open });
    await heard.opened;
    expect(w.files()).toEqual({});
    await must(w.approve(await w.nextCard()));

    const answer = await calling;
    expect([answer.isError, answer.structuredContent.target]).toEqual([undefined, WRITE.path]);
    expect(w.files()).toEqual({ [WRITE.path]: 'a' });
  });

  test('a client that gives up has a handle, and fetches the result later: one card, one effect', async () => {
    const w = await serve(await world());
    const first = await w.connect(revision, 'wait=0.05');
    const waiting = await first.call('write_result', WRITE);
    expect(waiting).toMatchObject({ isError: true, state: 'pending' });
    expect(waiting.text).toMatch(new RegExp(`^Nothing has run yet.*wait_for_action with actionId "${waiting.id}"`));
    await first.client.close();

    w.advance(5 * 60_000);
    await must(w.approve(await w.nextCard()));
    const fetched = await (await w.connect(revision)).call('wait_for_action', { actionId: waiting.id });

    expect([fetched.isError, fetched.structuredContent.target]).toEqual([undefined, WRITE.path]);
    expect([(await w.actions()).length, w.effects()]).toEqual([1, 1]);
  });

  test('takes a ticket from the list through a reviewer’s question to its result', async () => {
    const w = await serve(await world());
    await w.ticket();
    const mcp = await w.connect(revision);

    expect((await mcp.call('list_tickets', { onlyNew: true })).structuredContent).toEqual({
      items: [{ key: 'T-1', version: 1, risk: 'low' }],
      nextCursor: null,
    });
    expect((await mcp.call('read_ticket', { key: 'T-1' })).structuredContent.description).toBe(BILLING);
    expect((await mcp.call('list_categories')).text).toContain('"billing"');
    const { id } = await mcp.call('suggest_on_ticket', { key: 'T-1', ticketVersion: 1, ...SUGGESTION });
    expect((await mcp.call('list_tickets', { onlyNew: true })).structuredContent.items).toEqual([]);

    await must(w.decide(await w.nextCard(), 'request_info'));
    expect((await mcp.call('wait_for_action', { actionId: id })).text).toMatch(/"Not like this\.".*answer_question/);
    const suggestion = { ...SUGGESTION, recommendation: 'Reverse the later payment.' };
    await mcp.call('answer_question', { actionId: id, answer: 'The later one.', suggestion });
    await must(w.approve(await w.nextCard()));

    expect(await mcp.call('wait_for_action', { actionId: id })).toMatchObject({ state: 'done' });
    expect(JSON.parse(w.files()['results/T-1.json']!)).toMatchObject({ recommendation: suggestion.recommendation });
  });

  test('failures are results that a model can act on, and an unknown tool is a protocol error', async () => {
    const w = await serve(await world());
    const mcp = await w.connect(revision);

    expect(await mcp.call('write_result', { path: 'results/a', content: 5 })).toMatchObject({
      isError: true,
      code: 'invalid_input',
      text: expect.stringContaining('input.content'),
    });
    for (const smuggled of [{ approved: true }, { sessionId: 'ses_1' }])
      expect((await mcp.call('write_result', { ...WRITE, ...smuggled })).code).toBe('invalid_input');
    expect((await mcp.call('wait_for_action', { actionId: 'act_1', session: 'mine' })).code).toBe('invalid_input');
    const secret = await mcp.call('write_result', { ...WRITE, content: CREDENTIAL });
    expect([secret.code, JSON.stringify(secret).includes(CREDENTIAL)]).toEqual(['secret_in_input', false]);
    await expect(mcp.call('drop_tables')).rejects.toMatchObject({ code: -32602 });
    expect((await w.events()).at(-1)).toMatchObject({ type: 'request.refused', data: { code: 'capability_absent' } });

    vi.spyOn(w.core.tools.get('read_ticket') as never, 'read').mockRejectedValue(new Error('at /srv/internal.js'));
    const broken = await mcp.call('read_ticket', { key: 'T-1' });
    vi.restoreAllMocks();
    expect([broken.code, JSON.stringify(broken).includes('internal.js')]).toEqual(['unavailable', false]);

    expect((await mcp.call('issue_refund')).text).toContain('Refunds are made by people');
    expect([await w.actions(), (await w.inbox()).stopped]).toEqual([[], 1]);
  });

  test('passes an upstream’s schemas and results through, and no answer breaks its output schema', async () => {
    const w = await serve(await connected());
    const mcp = await w.connect(revision);
    const offer = await (await w.connector()).list();
    const { tools } = await mcp.client.listTools();
    for (const name of ['crm__lookup', 'crm__refund']) {
      const { inputSchema, outputSchema, title, description } = offer!.get(name)!.definition;
      const listed = tools.find((tool) => tool.name === name)!;
      expect([listed.inputSchema, listed.outputSchema, listed.title]).toEqual([inputSchema, outputSchema, title]);
      expect([listed.description, listed.annotations!.readOnlyHint]).toEqual([description, name === 'crm__lookup']);
    }

    const read = await mcp.call('crm__lookup', { customer: 'C-1' });
    expect([read.content, read.structuredContent]).toEqual([[{ type: 'text', text: 'Ada' }], { name: 'Ada' }]);
    const failed = await mcp.call('crm__lookup', { customer: 'C-1', then: 'fail' });
    expect([failed.isError, failed.text]).toEqual([true, 'No such customer. (token [credential removed])']);
    const echoed = await mcp.call('crm__lookup', { customer: 'C-1', then: 'echo' });
    expect(JSON.stringify([echoed, tools])).not.toContain(PLANTED.split('=')[1]);

    await w.policy({ tools: { crm__lookup: { tier: 'approval', effect: 'read' } } });
    expect(await mcp.call('crm__lookup', { customer: 'C-2' })).toMatchObject({ isError: true, state: 'pending' });
    await must(w.approve(await w.nextCard()));
    expect(await mcp.call('crm__lookup', { customer: 'C-2' })).toMatchObject({
      structuredContent: { name: 'Ada' },
      text: expect.stringContaining('not run again'),
    });
  });
});

test('an upstream commits and drops its reply: the resent call stops, and there is one effect', async () => {
  const w = await serve(await connected());
  const mcp = await w.connect();
  const input = { ...REFUND, then: 'die' };
  const { id } = await mcp.call('crm__refund', input);
  await must(w.approve(await w.nextCard()));

  expect(await mcp.call('crm__refund', input)).toMatchObject({
    id,
    state: 'unknown',
    text: expect.stringContaining('Do not retry'),
  });
  expect(await mcp.call('repeat_action', { actionId: id, reason: 'No reply.' })).toMatchObject({
    id,
    state: 'unknown',
  });
  const elsewhere = await (await w.connect('2026-07-28', 'wait=0&session=other')).call('crm__refund', input);
  expect(elsewhere.text).toContain('Stopped (idempotency_unproven)');
  expect(w.crm.calls()).toHaveLength(1);
});

test('a suggestion that goes to the helpdesk gives the helpdesk’s answer, and its tool is not listed', async () => {
  const w = await serve(await connected());
  const suggestions = { tool: 'crm__update_ticket', input: { id: 7, comment: '{{ suggestion.recommendation }}' } };
  const yaml = JSON.stringify({ suggestions, tools: { crm__update_ticket: { tier: 'approval' } } });
  await must(verbs.applyPolicy(w.admin, { yaml }));
  await w.ticket();
  const mcp = await w.connect('2025-11-25', '');
  expect(await mcp.names()).toEqual([...ABOUT_ACTIONS, 'list_categories', 'suggest_on_ticket', ...ABOUT_SKILLS]);

  const suggesting = mcp.call('suggest_on_ticket', { key: 'T-1', ticketVersion: 1, ...SUGGESTION });
  await must(w.approve(await w.nextCard()));

  expect([(await suggesting).text, w.crm.calls()]).toMatchObject([
    'Done.',
    [{ input: { comment: SUGGESTION.recommendation } }],
  ]);
});

test('a reason in _meta reaches the card', async () => {
  const w = await serve(await world());
  const { client } = await w.connect();
  await client.callTool({ name: 'write_result', arguments: WRITE, _meta: { 'countersign/reason': 'Ada asked.' } });

  expect((await w.nextCard()).reason).toBe('Ada asked.');
});

test('a listening client hears that its tools have changed', async () => {
  const w = await serve(await world());
  const onChanged = vi.fn();
  await w.connect('2026-07-28', '', w.agent.token, { listChanged: { tools: { onChanged } } });

  await w.policy({ tools: { write_result: { tier: 'absent' } } });

  await vi.waitFor(() => expect(onChanged).toHaveBeenCalled(), PATIENTLY);
  expect(onChanged.mock.lastCall![1].map(({ name }) => name)).not.toContain('write_result');
});

test.each(REVISIONS)('a server that stops hands a waiting %s caller its handle', async (revision) => {
  const w = await serve(await world());
  const calling = (await w.connect(revision, '')).call('write_result', WRITE);
  const { id } = await w.nextCard();

  await w.server.close();

  expect(await calling).toMatchObject({ id, state: 'pending' });
});

test('only an agent’s token opens it, from a known host and origin, with a body of bounded size', async () => {
  const w = await serve(await world());
  const list = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' });
  async function post(more: Record<string, string>, body = list, query = '') {
    const headers = {
      authorization: `Bearer ${w.agent.token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
      ...more,
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request(`${w.server.url}/mcp${query}`, { method: 'POST', headers }, resolve).on('error', reject).end(body),
    );
    return `${response.statusCode} ${await text(response)}`;
  }

  expect(await post({})).toMatch(/^200 .*write_result/s);
  expect(await post({ authorization: '' })).toMatch(/^401 .*unauthenticated/);
  for (const role of ['admin', 'reviewer', 'auditor', 'intake'] as const)
    expect(await post({ authorization: `Bearer ${(await w.actor(role)).token}` })).toMatch(/^403 .*forbidden/);
  expect(await post({ host: 'elsewhere.example' })).toMatch(/^403 .*elsewhere/);
  expect(await post({ origin: 'https://elsewhere.example' })).toMatch(/^403 .*elsewhere/);
  expect(await post({ 'transfer-encoding': 'chunked' }, list + ' '.repeat(2 ** 20))).toMatch(/^413 .*too_large/);
  expect(await post({}, '{"jsonrpc":')).toMatch(/^400 .*-32700/);
  expect(await post({}, `[${list}]`)).toMatch(/^400 .*-32600/);
  expect(await post({}, list, '?sesion=a')).toMatch(/^422 .*sesion/);
  expect(await post({}, list, '?session=a%20b')).toMatch(/^422 .*cannot name a session/);
  expect(await post({}, list, '?wait=46')).toMatch(/^422 .*wait/);

  const [token] = (await must(verbs.listTokens(w.admin, {}))).filter(({ name }) => name === 'agent');
  await must(verbs.revokeToken(w.admin, { id: token!.id }));
  expect(await post({})).toMatch(/^401/);
});
