import { rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { readEnvironment } from '@/lib/cli/environment';
import { verbs } from '@/lib/countersign';
import { LIMITS } from '@/lib/kernel/limits';
import { must, refusal } from '@/test/installation';
import { latch, world } from '@/test/world';
import { createAdmission } from './admission';
import { startServer } from './server';

async function served(requestsPerMinute?: number) {
  const w = await world();
  const server = await startServer(w.core, { host: '127.0.0.1', port: 0, pages: 'none', requestsPerMinute });
  onTestFinished(() => server.close());
  const ask = (path: string, as?: { token: string }, init: RequestInit = {}) =>
    fetch(`${server.url}${path.startsWith('/mcp') ? '' : '/api/v1'}${path}`, {
      ...init,
      headers: { ...(as && { authorization: `Bearer ${as.token}` }), ...init.headers },
    });
  return { ...w, server, ask };
}

test('a node is ready until it loses its sandbox, and a halt does not count', async () => {
  const w = await served();
  await must(verbs.halt(w.admin, { reason: 'Looking into it.' }));
  expect((await w.ask('/ready')).status).toBe(200);

  rmSync(w.sandbox, { recursive: true });

  const answer = await w.ask('/ready');
  expect([answer.status, (await answer.json()).detail]).toEqual([503, 'This node cannot write to its sandbox.']);
  expect((await w.ask('/health')).status).toBe(200);
});

test('metrics count requests by their route and show the queue, to those who may read the record', async () => {
  const w = await served();
  await w.request('results/a');
  await w.call('../b');
  w.advance(90_000);
  await w.ask('/tickets/PRIVATE-1', w.agent);

  const text = await (await w.ask('/metrics', await w.actor('auditor'))).text();

  expect(text).toContain('countersign_http_requests_total{method="GET",route="/api/v1/tickets/{key}",status="404"} 1');
  expect(text).toMatch(/^countersign_actions_pending 1$.*^countersign_stops_open 1$/ms);
  expect(text).toMatch(/^countersign_oldest_pending_seconds (9\d|1\d\d)$/m);
  expect(text).toMatch(/^process_resident_memory_bytes \d+/m);
  expect(text).not.toContain('PRIVATE');
  expect([(await w.ask('/metrics')).status, (await w.ask('/metrics', w.agent)).status]).toEqual([401, 403]);
});

test('the server’s log has each request under the trace id that the caller and the record got', async () => {
  const w = await served();
  w.core.logger.level = 'debug';
  const callerTraceId = '0af7651916cd43dd8448eb211c80319c';

  const answer = await w.ask('/tickets', w.reviewer, {
    method: 'POST',
    headers: { traceparent: `00-${callerTraceId}-b7ad6b7169203331-01` },
    body: JSON.stringify({ key: 'T-1', description: 'Words.' }),
  });

  const traceId = answer.headers.get('x-trace-id');
  await vi.waitFor(() =>
    expect(w.serverLog.map((line) => JSON.parse(line))).toMatchObject([
      { level: 'debug', traceId, callerTraceId, route: '/api/v1/tickets', status: 201, actor: 'reviewer' },
    ]),
  );
  expect((await w.events()).at(-1)).toMatchObject({ type: 'ticket.saved', traceId });
});

test('a failed query is logged without the text that it held', async () => {
  const w = await world();
  w.sql('ALTER TABLE ticket_versions RENAME COLUMN author_name TO gone');

  await refusal(verbs.saveTicket(w.admin, { key: 'PRIVATE-1', description: 'Private words.' }), 'unavailable');

  expect(w.serverLog.join()).toContain('author_name');
  expect(w.serverLog.join()).not.toMatch(/private/i);
});

test('a stop waits for a write whose caller has left', async () => {
  const w = await served();
  const { id, fingerprint } = await w.request('results/a');
  const [begun, allowed] = [latch(), latch()];
  w.wrapWrite(async (apply) => (begun.open(), await allowed.opened, apply()));
  const leaving = new AbortController();
  const body = JSON.stringify({ verdict: 'approve', fingerprint });
  const asked = w.ask(`/actions/${id}/decisions`, w.reviewer, { method: 'POST', body, signal: leaving.signal });
  await begun.opened;
  leaving.abort();
  await expect(asked).rejects.toThrow();

  setTimeout(allowed.open, 500);
  await w.server.close();

  expect((await w.read({ id })).state).toBe('done');
});

describe('a flood', () => {
  test('past the rate is refused on every way in, for that program alone and for that minute', async () => {
    const w = await served(3);
    const statuses = async (as: { token: string }) => {
      const seen = [];
      for (let count = 0; count < 4; count++) seen.push((await w.ask('/tickets', as)).status);
      return seen;
    };

    expect(await statuses(w.agent)).toEqual([200, 200, 200, 429]);
    const refused = await w.ask('/mcp', w.agent, { method: 'POST', body: '{}' });
    expect([refused.status, Number(refused.headers.get('retry-after')) > 1]).toEqual([429, true]);
    expect(await statuses(w.reviewer)).toEqual([200, 200, 200, 200]);
    expect((await w.ask('/tickets', await w.actor('agent', 'other'))).status).toBe(200);
    w.advance(60_000);
    expect((await w.ask('/tickets', w.agent)).status).toBe(200);
  });

  test('waits in its own line while writes are queued, and past that line’s end is refused', async () => {
    let queued = 1_000;
    const { core } = await world();
    const admit = createAdmission({ ...core, store: { ...core.store, queuedWrites: () => queued } }, Infinity);
    const started: string[] = [];
    const send = async (id: string) => (await admit({ id, name: id })) ?? void started.push(id);

    const sent = [...Array.from({ length: LIMITS.waitingRequests }, () => send('flood')), send('quiet')];
    await refusal(send('flood') as never, 'rate_limited');
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect(started).toEqual([]);
    queued = 0;
    await Promise.all(sent);

    expect([started.indexOf('quiet'), started.length]).toEqual([1, LIMITS.waitingRequests + 1]);
  });
});

test.each([
  [{ COUNTERSIGN_DATABSE_URL: 'postgres://x' }, 'Did you mean COUNTERSIGN_DATABASE_URL?'],
  [{ COUNTERSIGN_DATA_DIR: '/data' }, 'Did you mean COUNTERSIGN_DATA?'],
  [{ COUNTERSIGN_url: 'https://example.com' }, 'Did you mean COUNTERSIGN_URL?'],
  [{ COUNTERSIGN_DATABASE_URL: 'mysql://user:secret@host/db' }, 'does not begin with postgres://'],
  [{ COUNTERSIGN_URL: 'https://example.com/path' }, 'with no path'],
  [{ COUNTERSIGN_LOG_LEVEL: 'loud' }, 'one of debug, info, warn, error'],
  [{ COUNTERSIGN_RATE_LIMIT: '100/s' }, 'a whole number'],
])('the settings %j are refused', (settings, message) => {
  expect(() => readEnvironment(settings as never)).toThrow(message);
});

test('names that are not near a setting’s are left to others', () => {
  const others = { COUNTERSIGN_PORT: 'tcp://', COUNTERSIGN_SERVICE_HOST: 'x', COUNTERSIGN_MODEL_URL: 'x' };

  expect(readEnvironment({ ...others, COUNTERSIGN_LOG_LEVEL: 'DEBUG' } as never)).toMatchObject({ logLevel: 'debug' });
});
