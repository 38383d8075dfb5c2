import type { Readable } from 'node:stream';
import { StreamableHTTPClientTransport, type Transport } from '@modelcontextprotocol/client';
import { DEFAULT_INHERITED_ENV_VARS, StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { LIMITS } from '@/lib/kernel/limits';
import { boundedFetch } from './bounded-fetch';
import type { HttpEntry, StdioEntry } from './file-schema';

/** JSON-RPC's code for a connection that closed before the answer. */
export const CONNECTION_CLOSED = -32000;
const LONGEST_LINE_CHARS = 8_000;

/** Whole lines only, and an overlong one not at all: a credential that was cut in two could not be masked. */
function readLines(stream: Readable, printed: (line: string) => void): void {
  let rest: string | undefined = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const pieces = chunk.split('\n');
    for (const [index, piece] of pieces.entries()) {
      rest = rest === undefined || rest.length + piece.length > LONGEST_LINE_CHARS ? undefined : rest + piece;
      if (index === pieces.length - 1) return;
      printed(rest ?? '…');
      rest = '';
    }
  });
  stream.on('end', () => rest && printed(rest));
}

export function stdioTransport({ command, args, env, cwd }: StdioEntry, printed: (line: string) => void): Transport {
  // The SDK passes on a few more of the server's variables. Windows cannot start a program without its share of them.
  const withheld = process.platform === 'win32' ? [] : DEFAULT_INHERITED_ENV_VARS.filter((name) => name !== 'PATH');
  const transport = new StdioClientTransport({
    command,
    args,
    cwd,
    env: { ...(Object.fromEntries(withheld.map((name) => [name, undefined])) as object), ...env },
    stderr: 'pipe',
    maxBufferSize: LIMITS.upstreamMessageBytes,
  });
  // A second `close` would return at once, and the server could exit while the first still waits to end the process.
  const close = transport.close.bind(transport);
  let closed: Promise<void> | undefined;
  transport.close = () => (closed ??= close());
  readLines(transport.stderr as Readable, printed);
  return transport;
}

/** The SDK follows a redirect only within the origin, so the headers go to no other server. */
export function httpTransport({ url, headers }: HttpEntry): Transport {
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch: boundedFetch,
    redirectPolicy: 'same-origin',
  });
  const send = transport.send.bind(transport);
  // Left alone, the SDK would wait out the time limit for an answer whose stream has ended. It ignores a second answer.
  transport.send = (message, options) => {
    if (!('method' in message) || message.method !== 'tools/call' || !('id' in message)) return send(message, options);
    const error = { code: CONNECTION_CLOSED, message: 'The stream ended.' };
    const onRequestStreamEnd = (): void => transport.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return send(message, { ...options, onRequestStreamEnd });
  };
  return transport;
}
