import { finished } from 'node:stream/promises';
import { Client, ProtocolError, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Server, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { pause } from '@/lib/kernel/repeat';
import { DAY_MS } from '@/lib/kernel/time';
import { INSTRUCTIONS, SERVER_INFO } from './identity';

/** The policy limits each call. The bridge leaves giving up to the server and to its own client. */
const CALL_LIMIT_MS = DAY_MS;
const LISTEN_AGAIN_MS = 2_000;

class Refused extends Error {}

/** Says why the server turned a request away, or could not be reached, in its own words where it gave any. */
function explain(error: unknown, url: URL): string {
  const { message, cause } = error as Error & { cause?: NodeJS.ErrnoException };
  return error instanceof Refused ? message : `Countersign did not answer at ${url.origin}: ${cause?.code ?? message}.`;
}

function fetchWith(token: string, onRefused: (refused: Refused) => void): typeof fetch {
  return async (url, init) => {
    const headers = new Headers(init?.headers);
    headers.set('authorization', `Bearer ${token}`);
    const response = await fetch(url, { ...init, headers, redirect: 'error' });
    if (response.headers.get('content-type') !== 'application/problem+json') return response;
    const { detail, next } = (await response.json()) as { detail: string; next: string };
    const refused = new Refused(`${detail} ${next}`);
    onRefused(refused);
    throw refused;
  };
}

function relay(client: Client, url: URL): Server {
  const server = new Server(SERVER_INFO, {
    instructions: INSTRUCTIONS,
    capabilities: { tools: { listChanged: true } },
  });
  const outputSchemas = new Map<string, Record<string, unknown> | undefined>();
  server.setRequestHandler('tools/list', async () => {
    const { tools } = await client.listTools().catch((error: unknown) => {
      throw error instanceof ProtocolError ? error : new Error(explain(error, url));
    });
    for (const { name, outputSchema } of tools) outputSchemas.set(name, outputSchema);
    return { tools };
  });
  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }): Promise<CallToolResult> => {
    const { progressToken, 'countersign/reason': reason } = params._meta ?? {};
    try {
      const result = await client.callTool(
        { name: params.name, arguments: params.arguments, _meta: { 'countersign/reason': reason } },
        {
          signal: mcpReq.signal,
          timeout: CALL_LIMIT_MS,
          onprogress:
            progressToken === undefined
              ? undefined
              : (progress) =>
                  void mcpReq.notify({ method: 'notifications/progress', params: { ...progress, progressToken } }),
        },
      );
      return server.projectCallToolResult(result, outputSchemas.get(params.name));
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      const advice = error instanceof Refused ? '' : ' Send the same call again later: it will not run twice.';
      return { content: [{ type: 'text', text: explain(error, url) + advice }], isError: true };
    }
  });
  return server;
}

/** Listens again whenever the server has been away, since its tools may have changed meanwhile. */
async function followTools(client: Client, onChanged: () => void, signal: AbortSignal): Promise<void> {
  client.setNotificationHandler('notifications/tools/list_changed', onChanged);
  for (let again = false; !signal.aborted; again = true) {
    const subscription = await client.listen({ toolsListChanged: true }, { signal }).catch(() => undefined);
    if (subscription && again) onChanged();
    await subscription?.closed;
    await pause(LISTEN_AGAIN_MS, signal);
  }
}

/** Serves either revision on standard input and output until the input ends. It holds a token, and never the data folder. */
export async function bridgeToStdio(url: URL, token: string): Promise<void> {
  let server: Server | undefined;
  let refused: Refused | undefined;
  const client = new Client(SERVER_INFO, { versionNegotiation: { mode: 'auto' } });
  await client
    .connect(new StreamableHTTPClientTransport(url, { fetch: fetchWith(token, (error) => (refused = error)) }))
    .catch((error: unknown) => {
      throw new Error(refused?.message ?? `${explain(error, url)} Start it, or give its address with --url.`);
    });
  const ended = new AbortController();
  void followTools(client, () => void server?.sendToolListChanged().catch(() => undefined), ended.signal);
  const served = serveStdio(() => (server = relay(client, url)));
  await finished(process.stdin).catch(() => undefined);
  ended.abort();
  await Promise.all([served.close(), client.close()]);
}
