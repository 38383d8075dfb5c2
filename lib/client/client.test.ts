import { Ajv2020 } from 'ajv/dist/2020';
import { expect, test, vi } from 'vitest';
import { describeApi } from '@/lib/http/openapi';
import { ROUTES } from '@/lib/http/routes';
import { must } from '@/test/installation';
import { serve } from '@/test/served';
import { actionIn } from '@/test/states';
import { BILLING, latch, SUGGESTION, world } from '@/test/world';
import { Countersign, CountersignError, type ClientOptions } from './client';

const WRITE = { path: 'results/a.txt', content: 'a' };

async function served() {
  const w = await serve(await world());
  const client = (as: { token: string }, more: Partial<ClientOptions> = {}) =>
    new Countersign({ url: w.server.url, token: as.token, ...more });
  return { w, client };
}

/** The first request arrives, and its answer is lost. */
function losingFirstAnswer(): typeof fetch {
  let lost = false;
  return async (...request) => {
    const response = await fetch(...request);
    if (lost) return response;
    lost = true;
    throw new TypeError('fetch failed');
  };
}

async function all<Item>(items: AsyncIterable<Item>) {
  const list: Item[] = [];
  for await (const item of items) list.push(item);
  return list;
}

test('it reaches every route, and each request and answer fits the OpenAPI document', async () => {
  const { w, client } = await served();
  const { paths, components } = JSON.parse(JSON.stringify(describeApi('/api/v1')));
  const ajv = new Ajv2020({ strict: false });
  // A file is for saving, and a program reads the same a page at a time.
  const unused = new Set(ROUTES.filter(({ answer }) => answer !== 'File'));
  const misfits: unknown[] = [];
  const checking: typeof fetch = async (url, init) => {
    const response = await fetch(url, init);
    const route = ROUTES.find(
      ({ method, path }) =>
        method === init!.method &&
        new RegExp(`^/api/v1${path.replace(/\{\w+\}/, '[^/]+')}$`).test((url as URL).pathname),
    )!;
    unused.delete(route);
    const { requestBody, responses } = paths[route.path][route.method.toLowerCase()];
    for (const [described, text] of [
      [requestBody, init!.body],
      [responses[response.status], await response.clone().text()],
    ]) {
      const schema = described?.content['application/json'].schema;
      if (text && !ajv.validate({ ...schema, components }, JSON.parse(text))) misfits.push([route.path, ajv.errors]);
    }
    return response;
  };
  const [agent, admin] = [client(w.agent, { fetch: checking }), client(w.admin, { fetch: checking })];

  const ticket = await admin.saveTicket({ key: '工单 #1', description: BILLING, risk: 'high', source: 'synthetic' });
  expect([await agent.getTicket(ticket.key), ...(await all(agent.tickets()))]).toEqual([ticket, ticket]);
  expect([(await agent.getSkill()).name, (await agent.listTools()).length]).toEqual(['classify-ticket', 3]);
  const first = await agent.run(ticket.key, { idempotencyKey: `${ticket.key} "1"` });
  await admin.resumeSession(first.sessionId, 'Once more.');
  const stopped = await agent.suggest(ticket, SUGGESTION);
  const { action } = await admin.releaseStop(stopped.sessionId, 'Checked.');
  const done = await admin.decide(await agent.revise(action!, { note: 'As it was.' }), {
    verdict: 'approve',
    acknowledge: ['risk'],
  });
  expect((await admin.getCertificate(done)).checkpoint.publicKey).toBe((await admin.getCheckpoint()).publicKey);
  expect(await all(admin.results())).toMatchObject([{ category: 'billing', reviewer: 'admin' }]);
  expect((await admin.rollBack(done, 'Wrong.')).outcome).toBe('approval_required');

  const session = await agent.openSession();
  const called = await agent.call('write_result', WRITE, { sessionId: session.id, reason: 'Why not.' });
  expect((await agent.withdraw(called.action!, 'No.')).state).toBe((await agent.getAction(called.action!.id)).state);
  expect(await agent.closeSession(session.id, 'Over.')).toEqual(await agent.getSession(session.id));
  expect((await admin.recordFinding(await actionIn(w, 'unknown'), 'failed', 'Looked.')).state).toBe('failed');
  expect(await all(agent.actions({ state: 'done' }))).toEqual([done]);
  expect(await admin.halt('Careful.', 'agent')).toEqual(await agent.getHalts());
  expect((await admin.liftHalt({ agent: 'agent' })).halted).toBe(false);
  expect(JSON.stringify(await admin.getManifest())).toContain('write_result');
  expect(await admin.clearExposure('agent', 'Restarted.')).toEqual(await admin.getExposures());

  expect([misfits, [...unused].map(({ path }) => path)]).toEqual([[], []]);
});

test('a lost answer is asked for again under the same key, and makes one card and one revision', async () => {
  const { w, client } = await served();

  const { action } = await client(w.agent, { fetch: losingFirstAnswer() }).call('write_result', WRITE);
  const revised = await client(w.agent, { fetch: losingFirstAnswer() }).revise(action!, { note: 'Again.' });

  expect(await w.actions()).toMatchObject([{ revision: 2, fingerprint: revised.fingerprint }]);
  await expect(client(w.agent).revise(action!, { note: 'Again.' })).rejects.toMatchObject({
    problem: { code: 'fingerprint_mismatch' },
  });
});

test('a refusal is thrown at once, and a server that stays away gives back the key', async () => {
  const { w, client } = await served();
  const counting = vi.fn(fetch);

  const refused = await client(w.agent, { fetch: counting })
    .call('send_message', {})
    .catch((error) => error);
  expect(refused).toBeInstanceOf(CountersignError);
  expect([refused.problem.code, refused.message, counting.mock.calls.length]).toEqual([
    'capability_absent',
    expect.stringContaining('never contacts'),
    1,
  ]);

  const proxy = vi.fn(async () => new Response('Bad gateway', { status: 502 }));
  await expect(client(w.agent, { fetch: proxy, retries: 2 }).call('write_result', WRITE)).rejects.toMatchObject({
    problem: undefined,
    idempotencyKey: expect.any(String),
  });
  expect(proxy).toHaveBeenCalledTimes(3);
  expect(() => client({ token: undefined as never })).toThrow('The token is missing');
});

test('a wait lasts through a restart, and ends at its limit or its signal', async () => {
  const { w, client } = await served();
  const missed = latch();
  const agent = client(w.agent, {
    retries: 0,
    fetch: (...request) => fetch(...request).catch((error) => (missed.open(), Promise.reject(error))),
  });
  const action = (await agent.call('write_result', WRITE)).action!;
  expect((await agent.wait(action, { seconds: 0.05 })).state).toBe('pending');
  await expect(client(w.agent).wait(action, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });

  const waiting = agent.wait(action);
  await w.server.close();
  await missed.opened;
  await serve(w, Number(new URL(w.server.url).port));
  await must(w.approve(action));

  expect((await waiting).state).toBe('done');
});

test('lists go on past one page', async () => {
  const { w, client } = await served();
  await Promise.all(Array.from({ length: 201 }, (_, index) => w.ticket({ key: `T-${index}` })));

  expect(new Set((await all(client(w.agent).tickets())).map(({ key }) => key)).size).toBe(201);
});
