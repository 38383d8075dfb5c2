import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { expect, test } from 'vitest';
import { MASK } from '@/lib/kernel/secrets';
import { worldWith } from '@/test/connected';
import { must, refusal } from '@/test/installation';
import { recorder } from '@/test/upstream/recorder';
import { PLANTED } from '@/test/upstream/upstream';

const headers = { 'X-Api-Key': '${CRM_SECRET}' };
const inputSchema = { type: 'object', required: ['id'] };

async function shop() {
  const api = await recorder();
  const tools = {
    get: { description: 'Reads an order.', method: 'GET', path: '/orders/{id}', inputSchema },
    cancel: { description: 'Cancels one.', method: 'POST', path: '/orders/{id}/cancel', query: ['dry'], inputSchema },
  };
  const w = await worldWith({ endpoints: { shop: { url: `${api.url}/v1/?account=ours`, headers, tools } } });
  await w.policy({ tools: { shop__get: { tier: 'auto', effect: 'read' }, shop__cancel: { tier: 'approval' } } });
  return { ...w, api };
}

test('arguments fill the path, the query and the body, and stay data there', async () => {
  const w = await shop();
  const read = await w.ask('shop__get', { id: 'a/b?c#d 订', with: ['x&y', 2], account: 'theirs' });
  expect(read.result).toEqual({ content: [{ type: 'text', text: '{"ok":true}' }], structuredContent: { ok: true } });
  expect((await w.write('shop__cancel', { id: 7, dry: false, why: 'late\r\nX-Api-Key: no' })).state).toBe('done');
  for (const id of ['..', '.', '', 'a/../b', {}]) await refusal(w.send('shop__get', { id }), 'invalid_input');

  expect(w.api.requests).toMatchObject([
    {
      line: 'GET /v1/orders/a%2Fb%3Fc%23d%20%E8%AE%A2?account=ours&with=x%26y&with=2',
      headers: { 'x-api-key': PLANTED },
    },
    {
      line: 'POST /v1/orders/7/cancel?account=ours&dry=false',
      headers: { 'x-api-key': PLANTED, 'idempotency-key': expect.stringMatching(/^[\da-f-]{36}$/) },
      body: '{"why":"late\\r\\nX-Api-Key: no"}',
    },
  ]);
});

test('only a status that proves there was no effect fails a write, and no redirect is followed', async () => {
  const [w, elsewhere] = [await shop(), await recorder()];
  const expected = {
    204: 'done',
    303: 'unknown',
    307: 'failed',
    404: 'failed',
    408: 'unknown',
    429: 'failed',
    502: 'unknown',
  };
  const seen = {};
  for (const status of Object.keys(expected)) {
    w.api.answer = (_, response) => response.writeHead(Number(status), { location: elsewhere.url }).end(PLANTED);
    seen[status] = (await w.write('shop__cancel', { id: status })).state;
  }
  expect(seen).toEqual(expected);
  expect(await w.ask('shop__get', { id: 1 })).toMatchObject({
    state: 'failed',
    result: { content: [{ text: `HTTP 502\n${MASK}` }] },
  });
  expect([w.api.requests.length, elsewhere.requests, w.stores('quince')]).toEqual([8, [], false]);
});

test('an endpoint that commits and drops the reply is unknown, and a retry with a new key stops', async () => {
  const w = await shop();
  w.api.answer = (request) => request.socket.destroy();
  expect((await w.write('shop__cancel', { id: 1 })).state).toBe('unknown');
  expect((await must(w.send('shop__cancel', { id: 1 }))).submission.stop).toMatchObject({
    reason: 'idempotency_unproven',
  });
  expect(w.api.requests).toHaveLength(1);

  w.api.close();
  expect(await w.write('shop__cancel', { id: 2 })).toMatchObject({
    state: 'failed',
    detail: expect.stringContaining('nothing was sent'),
  });
});

test('an answer that never ends is cut off', async () => {
  const w = await shop();
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(2 ** 20, 'x')) });
  w.api.answer = (_, response) => endless.pipe(response);
  expect((await refusal(w.send('shop__get', { id: 1 }), 'unavailable')).detail).toContain('too large');
});

test('an MCP server’s redirect to another origin is not followed', async () => {
  const elsewhere = await recorder();
  const moved = await recorder((_, response) => response.writeHead(307, { location: elsewhere.url }).end());
  const w = await worldWith({ mcpServers: { crm: { url: moved.url, headers } } });
  await expect(w.policy({ tools: { crm__lookup: { tier: 'approval' } } })).rejects.toThrow('redirect');
  expect([moved.requests[0]!.headers['x-api-key'], elsewhere.requests]).toEqual([PLANTED, []]);
});

test('a server of the older revision that forgets its sessions is joined again, and each call runs once', async () => {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  let calls = 0;
  const old = await recorder(async (request, response, body) => {
    const id = request.headers['mcp-session-id'] as string | undefined;
    let transport = sessions.get(id ?? '');
    if (id && !transport) return response.writeHead(404).end();
    if (!transport) {
      const server = new McpServer({ name: 'old', version: '1.0.0' });
      for (const name of ['count', 'bump'])
        server.registerTool(name, {}, () => ({ content: [{ type: 'text', text: String(++calls) }] }));
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (made) => void sessions.set(made, transport!),
      });
      await server.connect(transport);
    }
    await transport.handleRequest(request, response, body ? JSON.parse(body) : undefined);
  });
  const w = await worldWith({ mcpServers: { old: { url: old.url } } });
  await w.policy({ tools: { old__count: { tier: 'auto', effect: 'read' }, old__bump: { tier: 'approval' } } });

  sessions.clear();
  expect((await w.ask('old__count', {})).result).toEqual({ content: [{ type: 'text', text: '1' }] });
  sessions.clear();
  expect((await w.write('old__bump', {})).result).toEqual({ content: [{ type: 'text', text: '2' }] });
});
