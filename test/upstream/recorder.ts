import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

type Answer = (request: IncomingMessage, response: ServerResponse, body: string) => unknown;

/** An HTTP server on loopback that keeps each request. Set `answer` to change what it does with them. */
export async function recorder(answer: Answer = (_, response) => response.end('{"ok":true}')) {
  const requests: { line: string; headers: IncomingMessage['headers']; body: string }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    requests.push({ line: `${request.method} ${request.url}`, headers: request.headers, body });
    await recording.answer(request, response, body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const recording = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, answer, close };
  return recording;
}
