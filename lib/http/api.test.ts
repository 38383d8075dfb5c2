import { request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { Validator } from '@seriousme/openapi-schema-validator';
import { Ajv2020 } from 'ajv/dist/2020';
import { expect, onTestFinished, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must } from '@/test/installation';
import { actionIn, stalledApproval } from '@/test/states';
import { BILLING, CREDENTIAL, SUGGESTION, world } from '@/test/world';
import { createGuard } from './guard';
import { ROUTES } from './routes';
import { startServer } from './server';

async function served() {
  const w = await world();
  const server = await startServer(w.core, { host: '127.0.0.1', port: 0, pages: 'none' });
  onTestFinished(() => server.close());

  /** `node:http` rather than fetch, which will not send a Host header of the test's choosing. */
  async function send(
    as: { token: string } | undefined,
    route: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ) {
    const [method, path] = route.split(' ');
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const authorization = as ? { authorization: `Bearer ${as.token}` } : {};
      const sending = request(
        `${server.url}/api/v1${path}`,
        { method, headers: { ...authorization, ...headers } },
        resolve,
      ).on('error', reject);
      const bytes = typeof body === 'object' && !Buffer.isBuffer(body) ? JSON.stringify(body) : body;
      // Left to itself, Node sends the body of a DELETE with no length.
      if (method === 'DELETE' && bytes) sending.setHeader('content-length', Buffer.byteLength(bytes));
      sending.end(bytes);
    });
    return { status: response.statusCode, headers: response.headers, body: JSON.parse(await text(response)) };
  }
  return { w, send, server };
}

const key = (value: string) => ({ 'idempotency-key': value });
const WRITE = { tool: 'write_result', input: { path: 'results/a', content: 'a' } };

test('the OpenAPI document is valid 3.1, and gives each operation a name of its own', async () => {
  const { body } = await (await served()).send(undefined, 'GET /openapi.json');
  const validator = new Validator();

  expect([await validator.validate(body), validator.version]).toEqual([{ valid: true }, '3.1']);
  const names = Object.values(body.paths).flatMap((path) => Object.values(path!).map(({ operationId }) => operationId));
  expect([...new Set(names.filter(Boolean))]).toHaveLength(ROUTES.length + 3);
});

test('the main job over HTTP, with each answer fitting the OpenAPI document', async () => {
  const { w, send } = await served();
  const { paths, components } = (await send(undefined, 'GET /openapi.json')).body;
  async function documented(template: string, ...args: Parameters<typeof send>) {
    const answer = await send(...args);
    const { schema } =
      paths[template][args[1].split(' ')[0]!.toLowerCase()].responses[answer.status!].content['application/json'];
    const ajv = new Ajv2020({ strict: false });
    expect([ajv.validate({ ...schema, components }, answer.body), ajv.errors]).toEqual([true, null]);
    return answer;
  }
  const ticket = { key: '工单 #1 50%', description: BILLING, risk: 'low', source: 'synthetic' };
  const at = `/tickets/${encodeURIComponent(ticket.key)}`;

  expect(await documented('/tickets', w.admin, 'POST /tickets', ticket)).toMatchObject({
    status: 201,
    body: { ...ticket, version: 1 },
  });
  expect((await documented('/tickets', w.admin, 'POST /tickets', ticket)).status).toBe(200);
  expect((await documented('/tickets/{key}', w.agent, `GET ${at}`)).body).toEqual({ ...ticket, version: 1 });
  expect(
    (await documented('/skill', w.agent, 'GET /skill')).body.categories.map(({ id }: { id: string }) => id),
  ).toContain('product_question');
  expect(
    (await documented('/tools', w.agent, 'GET /tools')).body.items.map(({ name }: { name: string }) => name),
  ).toEqual(['read_ticket', 'classify_ticket', 'write_result']);

  const run = await documented('/tickets/{key}/runs', w.agent, `POST ${at}/runs`, {}, key('"run \\"1\\""'));
  const again = await documented('/tickets/{key}/runs', w.agent, `POST ${at}/runs`, undefined, key('run "1"'));
  expect([
    run.status,
    run.headers['idempotent-replayed'],
    again.status,
    again.headers['idempotent-replayed'],
    again.body,
  ]).toEqual([201, undefined, 200, 'true', run.body]);

  const { id, fingerprint } = run.body.action;
  const waiting = documented('/actions/{actionId}', w.agent, `GET /actions/${id}?wait=20`);
  const decided = await documented('/actions/{actionId}/decisions', w.reviewer, `POST /actions/${id}/decisions`, {
    verdict: 'approve',
    fingerprint,
  });
  expect([decided.body.state, (await waiting).body, Object.keys(w.files())]).toEqual([
    'done',
    decided.body,
    [`results/${ticket.key}.json`],
  ]);

  const stopped = await documented(
    '/tickets/{key}/suggestions',
    w.agent,
    `POST ${at}/suggestions`,
    { ...SUGGESTION, evidence: [], ticketVersion: 1 },
    key('s'),
  );
  expect(
    (await documented('/sessions/{sessionId}', w.agent, `GET /sessions/${stopped.body.sessionId}`)).body,
  ).toMatchObject({ state: 'frozen', stop: stopped.body.stop });
  await documented('/sessions/{sessionId}/release', w.reviewer, `POST /sessions/${stopped.body.sessionId}/release`, {
    reason: 'Read it.',
  });
  await documented(
    '/actions/{actionId}/rollback',
    w.reviewer,
    `POST /actions/${id}/rollback`,
    { reason: 'Undo.' },
    key('u'),
  );
  expect((await documented('/halt', w.reviewer, 'PUT /halt', { reason: 'Drill.' })).body.halted).toBe(true);
  expect((await documented('/halt', w.reviewer, 'DELETE /halt')).body.halted).toBe(false);
  expect((await documented('/sessions', w.agent, 'POST /sessions', {})).status).toBe(201);
});

type Served = Awaited<ReturnType<typeof served>>;
const approve = ({ w, send }: Served, { id, fingerprint }: { id: string; fingerprint: string }) =>
  send(w.admin, `POST /actions/${id}/decisions`, { verdict: 'approve', fingerprint });

test.each<[number, string, (served: Served) => Promise<Awaited<ReturnType<Served['send']>>>]>([
  [400, 'invalid_json', ({ w, send }) => send(w.agent, 'POST /actions', `{"tool": ${CREDENTIAL}`, key('k'))],
  [
    400,
    'invalid_json',
    ({ w, send }) => send(w.admin, 'POST /tickets', Buffer.from('{"key":"a","description":"caf\xe9"}', 'latin1')),
  ],
  [400, 'idempotency_key_missing', ({ w, send }) => send(w.agent, 'POST /actions', WRITE)],
  [400, 'idempotency_key_missing', ({ w, send }) => send(w.agent, 'POST /tickets/T-1/runs', {}, key('""'))],
  [401, 'unauthenticated', ({ send }) => send(undefined, 'GET /actions')],
  [401, 'unauthenticated', ({ send }) => send({ token: 'guess' }, 'POST /actions', WRITE, key('k'))],
  [
    403,
    'forbidden',
    async ({ w, send }) =>
      send(w.agent, `POST /actions/${(await w.request('results/a')).id}/decisions`, { verdict: 'approve' }),
  ],
  [
    403,
    'forbidden',
    ({ w, send }) => send(w.agent, 'POST /actions', WRITE, { ...key('k'), host: 'rebound.example:3000' }),
  ],
  [
    403,
    'forbidden',
    ({ w, send }) => send(w.agent, 'POST /actions', WRITE, { ...key('k'), origin: 'https://elsewhere.example' }),
  ],
  [
    403,
    'capability_absent',
    ({ w, send }) => send(w.agent, 'POST /actions', { tool: 'issue_refund', input: {} }, key('k')),
  ],
  [
    403,
    'refused',
    ({ w, send }) => send(w.agent, 'POST /actions', { ...WRITE, input: { path: '../a', content: '' } }, key('k')),
  ],
  [404, 'not_found', ({ w, send }) => send(w.agent, 'GET /actions/act_nothing')],
  [404, 'not_found', ({ w, send }) => send(w.agent, 'GET /no/such/route')],
  [409, 'invalid_transition', async (s) => approve(s, await actionIn(s.w, 'withdrawn'))],
  [409, 'fingerprint_mismatch', async (s) => approve(s, { ...(await s.w.request('results/a')), fingerprint: 'f' })],
  [409, 'stale', async (s) => approve(s, await actionIn(s.w, 'stale'))],
  [409, 'expired', async (s) => approve(s, await actionIn(s.w, 'expired'))],
  [409, 'unacknowledged', async (s) => approve(s, await s.w.request('results/a', '\u200b'))],
  [409, 'in_progress', async (s) => approve(s, await actionIn(s.w, 'applying'))],
  [
    409,
    'halted',
    async ({ w, send }) => (
      await must(verbs.halt(w.admin, { reason: 'x' })),
      send(w.agent, 'POST /actions', WRITE, key('k'))
    ),
  ],
  [
    409,
    'frozen',
    async ({ w, send }) => (
      await w.ticket({ risk: 'high' }),
      await w.run(),
      send(w.agent, 'POST /tickets/T-1/runs', {}, key('k'))
    ),
  ],
  [
    409,
    'already_rejected',
    async ({ w, send }) => (
      await w.decide(await w.request('results/a', 'a'), 'reject'),
      send(w.agent, 'POST /actions', WRITE, key('k'))
    ),
  ],
  [
    413,
    'too_large',
    ({ w, send }) => send(w.agent, 'POST /actions', { ...WRITE, reason: 'x'.repeat(1024 * 1024) }, key('k')),
  ],
  [
    413,
    'too_large',
    ({ w, send }) => send(w.agent, 'POST /actions', ' '.repeat(3 * 1024 * 1024), { 'transfer-encoding': 'chunked' }),
  ],
  [422, 'invalid_input', ({ w, send }) => send(w.agent, 'POST /actions', [], key('k'))],
  [422, 'invalid_input', ({ w, send }) => send(w.agent, 'POST /actions', WRITE, key('k'.repeat(256)))],
  [
    422,
    'invalid_input',
    ({ w, send }) => send(w.agent, 'POST /actions', { ...WRITE, idempotencyKey: 'in the body' }, key('k')),
  ],
  [422, 'invalid_input', ({ w, send }) => send(w.agent, 'POST /actions?approved=true', WRITE, key('k'))],
  [
    422,
    'invalid_input',
    ({ w, send }) => send(w.agent, 'POST /actions', `{"__proto__": {}, ${JSON.stringify(WRITE).slice(1)}`, key('k')),
  ],
  ...['limit=201', 'limit=x', 'state=approved', 'cursor=x', 'sort=new'].map(
    (query): [number, string, (served: Served) => ReturnType<Served['send']>] => [
      422,
      'invalid_input',
      ({ w, send }) => send(w.agent, `GET /actions?${query}`),
    ],
  ),
  [422, 'invalid_input', ({ w, send }) => send(w.agent, 'GET /actions/x?wait=46')],
  [
    422,
    'idempotency_mismatch',
    async ({ w, send }) => (
      await w.call('results/b', '', { idempotencyKey: 'k' }),
      send(w.agent, 'POST /actions', WRITE, key('k'))
    ),
  ],
  [
    422,
    'secret_in_input',
    ({ w, send }) =>
      send(w.agent, 'POST /actions', { ...WRITE, input: { path: 'results/a', content: CREDENTIAL } }, key('k')),
  ],
  [
    503,
    'unavailable',
    ({ w, send }) => (w.sql('ALTER TABLE cards RENAME TO gone'), send(w.agent, 'POST /actions', WRITE, key('k'))),
  ],
])('%i %s is a problem document, and writes nothing (%#)', async (status, code, attempt) => {
  const s = await served();

  const { body, headers, ...answer } = await attempt(s);

  const words = expect.stringMatching(/\w+ \w+/);
  expect([answer.status, body]).toMatchObject([
    status,
    {
      status,
      code,
      detail: words,
      next: words,
      recovery: expect.stringMatching(/^(retry|agent|person)$/),
      traceId: headers['x-trace-id'],
    },
  ]);
  expect([headers['content-type'], headers['retry-after']]).toEqual([
    'application/problem+json',
    body.recovery === 'retry' ? '1' : undefined,
  ]);
  expect([
    JSON.stringify(body).includes(CREDENTIAL),
    /sqlite|node_modules/i.test(JSON.stringify(body)),
    s.w.files(),
  ]).toEqual([false, false, {}]);
});

test('a list comes oldest first, and its cursor ends in null', async () => {
  const { w, send } = await served();
  const ids = [];
  for (const name of 'abcde') ids.push((await w.request(`results/${name}`)).id);

  const pages = [];
  for (let cursor = ''; cursor !== null;) {
    const { body } = await send(w.agent, `GET /actions?state=pending&limit=2&cursor=${cursor}`);
    pages.push(body.items.map(({ id }: { id: string }) => id));
    cursor = body.nextCursor;
  }

  expect(pages).toEqual([ids.slice(0, 2), ids.slice(2, 4), ids.slice(4)]);
});

test('a wait ends when another process decides, when the card expires, and when its time is up', async () => {
  const { w, send } = await served();
  await w.policy({ tools: { write_result: { tier: 'approval', expiresAfter: '1h' } } });
  const [decided, left] = [await w.request('results/a'), await w.request('results/b')];
  const wait = async ({ id }: { id: string }, seconds: number) =>
    (await send(w.agent, `GET /actions/${id}?wait=${seconds}`)).body.state;
  const waits = [wait(decided, 20), wait(left, 20)];
  expect(await wait(left, 0.2)).toBe('pending');

  await must((await world(w.dataDir)).decide(decided, 'reject'));
  expect(await waits[0]).toBe('rejected');
  w.advance(3_600_000);
  expect(await waits[1]).toBe('expired');
});

test('stopping the server ends the waits and finishes the write in flight', async () => {
  const s = await served();
  const { w, send, server } = s;
  const [writing, waitedOn] = [await w.request('results/a'), await w.request('results/b')];
  const { finish } = await stalledApproval(w, writing);
  const [waiting, clickedTwice] = [
    send(w.agent, `GET /actions/${waitedOn.id}?wait=45`),
    send(w.reviewer, `POST /actions/${writing.id}/decisions`, { verdict: 'approve', fingerprint: writing.fingerprint }),
  ];
  await send(w.agent, `GET /actions/${waitedOn.id}?wait=0.2`);

  const closing = server.close();

  expect((await waiting).body.state).toBe('pending');
  await finish();
  expect((await clickedTwice).body.state).toBe('done');
  await closing;
});

test.each([
  [
    { host: '127.0.0.1' },
    ['localhost:3000', '127.0.0.1:3000', '[::1]:3000'],
    ['192.168.1.9:3000', 'localhost.example', '127.0.0.1.example', 'localhost@example', ''],
  ],
  [{ host: '0.0.0.0' }, ['192.168.1.9:3000', 'localhost'], ['rebound.example']],
  [
    { host: '127.0.0.1', publicUrl: new URL('https://review.example') },
    ['review.example', 'localhost:3000'],
    ['other.example'],
  ],
])('with %j the guard knows these hosts and not those', (addresses, known, unknown) => {
  const guard = createGuard(addresses);

  expect([...known, ...unknown].filter((host) => !guard({ host }))).toEqual(known);
  expect(
    ['null', 'http://localhost:4000', `http://${known[0]}`].map((origin) => !guard({ host: known[0], origin })),
  ).toEqual([false, false, true]);
});

test('a halt is lifted with a reason from the body or the query, and the log keeps it', async () => {
  const { w, send } = await served();
  for (const lift of [['DELETE /halt', { reason: 'In the body.' }], ['DELETE /halt?reason=In+the+query.']] as const) {
    await send(w.reviewer, 'PUT /halt', { reason: 'Drill.' });
    expect((await send(w.reviewer, ...lift)).body.halted).toBe(false);
  }

  const { events } = await must(verbs.browseEvents(w.reviewer, {}));
  expect(events.filter(({ type }) => type === 'halt.lifted').map(({ data }) => data.reason)).toEqual([
    'In the query.',
    'In the body.',
  ]);
});
