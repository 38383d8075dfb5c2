import { randomUUID } from 'node:crypto';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { createClient, type Client as HttpClient } from '../support/client';
import { createToken } from '../support/server';

/** A program at each way in. Each throws if it is refused. */
export interface Callers {
  http: HttpClient;
  tokens: Record<'agent' | 'reviewer', string>;
  listTools(): Promise<unknown>;
  /** It does not wait for a decision, and throws unless the answer holds `expected`. */
  callTool(name: string, input: Record<string, unknown>, expected: string): Promise<void>;
  /** Through the server action, with its form's fields. */
  postSuggestion(fields: Record<string, string>): Promise<void>;
  close(): Promise<void>;
}

const HIDDEN_INPUT = /<input type="hidden" name="([^"]*)"(?: value="([^"]*)")?/g;

export async function openCallers(url: string, dataDir: string): Promise<Callers> {
  const tokens = { agent: await createToken(dataDir, 'agent'), reviewer: await createToken(dataDir, 'reviewer') };
  const http = createClient(url);
  const mcp = new Client({ name: 'bench', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const requestInit = { headers: { authorization: `Bearer ${tokens.agent}` } };
  await mcp.connect(new StreamableHTTPClientTransport(new URL('/mcp?wait=0', url), { requestInit }));
  const hidden = [...(await (await fetch(`${url}/agent`)).text()).matchAll(HIDDEN_INPUT)];

  return {
    http,
    tokens,
    listTools: () => mcp.listTools(undefined, { cacheMode: 'bypass' }),
    async callTool(name, input, expected) {
      const answer = JSON.stringify(await mcp.callTool({ name, arguments: input }));
      if (!answer.includes(expected)) throw new Error(`${name} answered ${answer.slice(0, 500)}`);
    },
    async postSuggestion(fields) {
      const body = new FormData();
      for (const [, name = '', value = ''] of hidden) body.append(name, value.replaceAll('&quot;', '"'));
      for (const [name, value] of Object.entries({ ...fields, token: tokens.agent, idempotencyKey: randomUUID() }))
        body.append(name, value);
      const html = await (await fetch(`${url}/agent`, { method: 'POST', body })).text();
      if (!html.includes('approval_required')) throw new Error('The server action made no card.');
    },
    close: () => mcp.close().finally(http.close),
  };
}
