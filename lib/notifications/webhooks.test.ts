import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { Webhook } from 'standardwebhooks';
import { describe, expect, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { TOPICS } from '@/lib/kernel/webhooks';
import { runSql } from '@/test/engine';
import { install, must, refusal } from '@/test/installation';
import { serve } from '@/test/served';
import { endpoint, LOOPBACK, ORIGIN, withEndpoint } from '@/test/webhooks';
import { latch, world } from '@/test/world';
import { LEASE_MS } from './turn';

const HOUR = 3_600_000;

function verify(secret: string, { body, headers }: { body: string; headers: object }) {
  return new Webhook(secret).verify(body, headers as Record<string, string>);
}

describe('messages', () => {
  test('a card is told of once, signed, with a link and nothing to approve it with', async () => {
    const { w, hook } = await withEndpoint();
    await w.ticket({ title: 'Private title' });
    const { action } = (await must(w.run())).submission;
    await hook.serve();
    await hook.serve();

    const [request, ...others] = hook.receiver.requests;
    expect(others).toEqual([]);
    expect(verify(hook.secret, request)).toMatchObject({
      type: 'action.pending',
      data: { url: `${ORIGIN}/actions/${action!.id}`, agent: 'agent', category: 'billing', ticket: { key: 'T-1' } },
    });
    expect(() => verify(hook.secret, { ...request, body: request.body.replace('T-1', 'T-2') })).toThrow();
    for (const kept of [action!.fingerprint, 'Private title', 'charged']) expect(request.body).not.toContain(kept);
  });

  test('each topic brings its events, in the order of the log', async () => {
    const { w, hook } = await withEndpoint({ topics: TOPICS });
    const few = await endpoint(w, { topics: ['stopped'] });
    await must(w.approve(await w.request('results/a.txt')));
    await must(w.decide(await w.request('results/b.txt'), 'reject'));
    await w.ticket({ risk: 'high' });
    await must(w.run());
    await must(verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'T-1' } }));
    await must(verbs.halt(w.admin, { reason: 'Drill.' }));
    await Promise.all([hook.serve(), few.serve()]);

    expect(hook.bodies().map(({ type }) => type)).toEqual(
      'action.pending action.decided action.done action.pending action.decided action.rejected stop.opened halt.set'.split(
        ' ',
      ),
    );
    expect(few.bodies()).toMatchObject([{ data: { stop: { reason: 'high_risk' }, ticket: { key: 'T-1' } } }]);
  });

  test('a title goes out as the text that it is, and not once it has been erased', async () => {
    const { w, hook } = await withEndpoint({ withText: true });
    const title = '=HYPERLINK("x") <b>"粗体"</b>';
    for (const key of ['T-1', 'T-2']) {
      await w.ticket({ key, title: `${title} ${key}` });
      await must(w.run(key));
    }
    await must(verbs.eraseTicket(w.admin, { key: 'T-2', reason: 'Asked for.' }));
    await hook.serve();

    expect(hook.bodies().map(({ data }) => data.ticket.title)).toEqual([`${title} T-1`, undefined]);
  });
});

describe('retries', () => {
  test('they wait their turn, keep their id, and are taken up by a core that has just started', async () => {
    const { w, hook } = await withEndpoint();
    hook.answerWith(503);
    await w.request('results/a.txt');
    await hook.serve();
    await hook.serve();
    expect((await hook.page()).items).toMatchObject([{ state: 'pending', attempts: 1, outcome: { status: 503 } }]);

    const { core } = await install(w.dataDir, { now: () => Date.now() + 6000, ...LOOPBACK });
    hook.answerWith(204);
    await hook.serve(core);
    await hook.serve(core);

    const [first, second, ...others] = hook.receiver.requests;
    expect([second.headers['webhook-id'], others]).toEqual([first.headers['webhook-id'], []]);
    expect(verify(hook.secret, second)).toEqual(JSON.parse(first.body));
  });

  test('a dead endpoint gets one attempt at a time, is given up on, and gets everything on a retry', async () => {
    const { w, hook } = await withEndpoint();
    hook.answerWith(500);
    for (const name of 'abc') await w.request(`results/${name}.txt`);
    await hook.serve();
    expect(hook.receiver.requests).toHaveLength(1);

    w.advance(73 * HOUR);
    await hook.serve();
    expect((await hook.page()).webhook).toMatchObject({ counts: { pending: 0, failed: 3 }, fault: { status: 500 } });

    hook.answerWith(200);
    expect(await must(verbs.retryDeliveries(w.admin, { id: hook.id }))).toEqual({ count: 3 });
    await hook.serve();
    expect((await hook.page()).items.map(({ state }) => state)).toEqual(['delivered', 'delivered', 'delivered']);

    w.advance(15 * 24 * HOUR);
    await w.request('results/d.txt');
    await hook.serve();
    expect((await hook.page()).items).toHaveLength(1);
  });

  test('a message that is always refused does not keep the next from going', async () => {
    const { w, hook } = await withEndpoint();
    hook.receiver.answer = (_, response, body) => response.writeHead(body.includes('a.txt') ? 500 : 200).end();
    for (const name of 'ab') await w.request(`results/${name}.txt`);
    await hook.serve();
    w.advance(1500);
    await hook.serve();

    expect((await hook.page()).items.map(({ state }) => state)).toEqual(['delivered', 'pending']);
  });

  test('nor does one whose card has been tampered with', async () => {
    const { w, hook } = await withEndpoint();
    const { id } = await w.request('results/a.txt');
    await w.request('results/b.txt');
    runSql(w.dataDir, `update cards set body = '{}' where action_id = '${id}'`, { unguarded: true });
    await hook.serve();
    w.advance(1500);
    await hook.serve();

    expect((await hook.page()).items).toMatchObject([{ state: 'delivered' }, { outcome: { kind: 'damaged' } }]);
  });

  test('Retry-After is kept to, and 410 switches the endpoint off until a test gets through', async () => {
    const { w, hook } = await withEndpoint();
    hook.answerWith(429, { 'retry-after': '600' });
    await w.request('results/a.txt');
    await hook.serve();
    w.advance(500_000);
    await hook.serve();
    expect(hook.receiver.requests).toHaveLength(1);

    hook.answerWith(410);
    w.advance(101_000);
    await hook.serve();
    await w.request('results/b.txt');
    w.advance(HOUR);
    await hook.serve();
    expect(hook.receiver.requests).toHaveLength(2);

    hook.answerWith(200);
    await must(verbs.testWebhook(w.admin, { id: hook.id }));
    await hook.serve();
    expect(hook.bodies().slice(2)).toMatchObject([{ type: 'webhook.test' }, { data: { scope: ['results/b.txt'] } }]);
  });
});

describe('several nodes', () => {
  test('two that run the same loop send each message once', async () => {
    const { w, hook } = await withEndpoint();
    const other = await install(w.dataDir, LOOPBACK);
    await Promise.all(Array.from({ length: 60 }, (_, index) => w.request(`results/${index}.txt`)));
    await Promise.all([hook.serve(), hook.serve(other.core), hook.serve()]);

    const ids = hook.receiver.requests.map(({ headers }) => headers['webhook-id']);
    expect([ids.length, new Set(ids).size]).toEqual([60, 60]);
  });

  test('a lease is taken over only once it has lapsed, and its first holder then stores nothing', async () => {
    const { w, hook } = await withEndpoint();
    const stuck = latch();
    hook.receiver.answer = (_, response) => stuck.opened.then(() => response.writeHead(500).end());
    await w.request('results/a.txt');
    const first = hook.serve();
    await vi.waitFor(() => expect(hook.receiver.requests).toHaveLength(1), { timeout: 10_000 });
    hook.answerWith(200);
    await hook.serve();
    expect(hook.receiver.requests).toHaveLength(1);

    w.advance(LEASE_MS);
    await hook.serve();
    stuck.open();
    await first;
    expect(await hook.page()).toMatchObject({ items: [{ state: 'delivered' }], webhook: { failures: 0 } });
  });

  test('a running server delivers past an endpoint that never answers, and stops without blaming it', async () => {
    const { w, hook: silent } = await withEndpoint();
    silent.receiver.answer = () => undefined;
    const sound = await endpoint(w);
    const { server } = await serve(w);
    for (const name of 'ab') await w.request(`results/${name}.txt`);
    await vi.waitFor(() => expect(sound.receiver.requests).toHaveLength(2), { timeout: 10_000 });
    await server.close();

    expect(silent.receiver.requests).toHaveLength(1);
    expect((await silent.page()).webhook).toMatchObject({ failures: 0, counts: { failed: 0 } });
  });
});

describe('secrets', () => {
  test('they are not in the database, the log, the server’s log or any later answer', async () => {
    const { w, hook } = await withEndpoint();
    hook.receiver.close();
    const tested = await must(verbs.testWebhook(w.admin, { id: hook.id }));
    const input = { format: 'slack' as const, topics: ['waiting' as const], origin: ORIGIN };
    const refused = [
      await refusal(verbs.addWebhook(w.admin, { ...input, name: 'A', url: 'hooks/private-part' }), 'invalid_input'),
      await refusal(
        verbs.addWebhook(w.admin, { ...input, name: 'https://a.test/private-part', url: 'A' }),
        'invalid_input',
      ),
      await refusal(verbs.addWebhook(w.admin, { ...input, name: hook.secret, url: 'A' }), 'secret_in_input'),
    ];
    const seen = JSON.stringify([tested, refused, await hook.page(), await w.events(), w.serverLog]);

    expect(tested.outcome).toEqual({ kind: 'unreachable', code: 'ECONNREFUSED' });
    for (const secret of ['private-part', hook.secret.slice(6)])
      expect([seen.includes(secret), w.stores(secret)]).toEqual([false, false]);
    expect(await must(verbs.verifyLog(w.admin, {}))).toMatchObject({ verdict: 'intact' });
  });

  test('after a rotation both sign for a day, unless the old one is ended at once', async () => {
    const { w, hook } = await withEndpoint();
    const signatures = async () => {
      await must(verbs.testWebhook(w.admin, { id: hook.id }));
      return String(hook.receiver.requests.at(-1)!.headers['webhook-signature']).split(' ').length;
    };
    const second = (await must(verbs.rotateWebhook(w.admin, { id: hook.id }))).secret!;
    expect(await signatures()).toBe(2);
    for (const secret of [hook.secret, second]) expect(verify(secret, hook.receiver.requests[0])).toBeDefined();

    const third = (await must(verbs.rotateWebhook(w.admin, { id: hook.id, endEarlier: true }))).secret!;
    expect(await signatures()).toBe(1);
    expect(verify(third, hook.receiver.requests[1])).toMatchObject({ type: 'webhook.test' });

    await must(verbs.rotateWebhook(w.admin, { id: hook.id }));
    w.advance(25 * HOUR);
    expect(await signatures()).toBe(1);
  });

  test('with another secret.key the endpoint says so, and works again with a new address', async () => {
    const { w, hook } = await withEndpoint();
    rmSync(join(w.dataDir, 'secret.key'));
    const { id } = hook;

    expect(await must(verbs.testWebhook(w.admin, { id }))).toEqual({ outcome: { kind: 'unreadable' } });
    await refusal(verbs.rotateWebhook(w.admin, { id }), 'invalid_input');
    await must(verbs.rotateWebhook(w.admin, { id, url: hook.receiver.url }));
    expect(await must(verbs.testWebhook(w.admin, { id }))).toMatchObject({ outcome: { status: 200 } });
  });
});

describe('managing endpoints', () => {
  test('by default an address on this machine, or in plain HTTP, is refused as it is added', async () => {
    const { admin } = await world();
    const add = (url: string) =>
      verbs.addWebhook(admin, { name: 'A', url, format: 'standard', topics: ['waiting'], origin: ORIGIN });

    expect((await refusal(add('https://127.0.0.1/hook'), 'invalid_input')).next).toContain('WEBHOOK_NETWORKS');
    expect((await refusal(add('http://localhost/hook'), 'invalid_input')).detail).toContain('http://');
    expect(await must(verbs.listWebhooks(admin, {}))).toEqual([]);
  });

  test('a learner, who may configure their own workspace, reaches none of it', async () => {
    const { w, hook } = await withEndpoint();
    const learner = { ...w.admin, actor: { ...w.admin.actor, role: 'learner' as const } };
    const all = Object.entries(verbs).filter(([name]) => /Webhook|Deliveries/.test(name));

    expect(all).toHaveLength(7);
    for (const [, verb] of all)
      await refusal((verb as typeof verbs.testWebhook)(learner, { id: hook.id }), 'forbidden');
  });

  test('a removed endpoint gets nothing more, not even what was waiting', async () => {
    const { w, hook } = await withEndpoint();
    hook.answerWith(500);
    await w.request('results/a.txt');
    await hook.serve();
    await must(verbs.removeWebhook(w.admin, { id: hook.id }));
    w.advance(HOUR);
    await hook.serve();

    expect(hook.receiver.requests).toHaveLength(1);
    await refusal(verbs.getWebhook(w.admin, { id: hook.id }), 'not_found');
  });
});
