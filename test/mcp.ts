import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as OlderTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

export const REVISIONS = ['2025-11-25', '2026-07-28'] as const;
export type Revision = (typeof REVISIONS)[number];

export const CLIENT_INFO = { name: 'test', version: '1.0.0' };

/** A tool's result, with what tests usually look at. */
export function told(result) {
  return {
    ...result,
    text: result.content.map((block) => block.text ?? '').join('\n') as string,
    ...(result._meta?.['countersign/action'] as { id: string; state?: string; sessionId: string }),
    code: result._meta?.['countersign/problem']?.code,
  };
}

export function withShortcuts(client: Client) {
  return {
    client,
    call: async (name: string, input: object = {}, options?: object) =>
      told(
        await (client instanceof OlderClient
          ? client.callTool({ name, arguments: input as never }, undefined, options)
          : client.callTool({ name, arguments: input as never }, options)),
      ),
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
  };
}

/** The official client: the 1.x SDK for the older revision, and the 2.x one for the newer. */
export async function mcpClient(url: string, token: string, revision: Revision, options: object = {}) {
  const transportOptions = { requestInit: { headers: { authorization: `Bearer ${token}` } } };
  const older = revision === '2025-11-25';
  const client = (
    older
      ? new OlderClient(CLIENT_INFO)
      : new Client(CLIENT_INFO, { versionNegotiation: { mode: { pin: revision } }, ...options })
  ) as Client;
  await client.connect(
    new (older ? OlderTransport : StreamableHTTPClientTransport)(new URL(url), transportOptions) as never,
  );
  // Having listed them, a client holds each result to its tool's output schema.
  await client.listTools();
  return withShortcuts(client);
}
