import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/**
 * The suite sends no token, and knows its fixtures by their bare names. This adds the token, and adds or drops the
 * connector's prefix. All else passes as it is, Host and Origin included.
 */
export async function startProxy(target: string, token: string, prefix: string, names: string[]) {
  const prefixed = (name: string) => (names.includes(name) ? prefix + name : name);
  const proxy = createServer(async (incoming, outgoing) => {
    const body = (await text(incoming)).replace(/(?<="name": ?")\w+(?=")/g, prefixed);
    const { 'content-length': _length, 'transfer-encoding': _encoding, ...headers } = incoming.headers;
    if (headers['mcp-name']) headers['mcp-name'] = prefixed(String(headers['mcp-name']));
    const options = { method: incoming.method, headers: { ...headers, authorization: `Bearer ${token}` } };
    const forwarded = request(`${target}/mcp`, options, (answer) => {
      delete answer.headers['content-length'];
      outgoing.writeHead(answer.statusCode!, answer.headers).flushHeaders();
      answer.setEncoding('utf8').on('data', (chunk: string) => outgoing.write(chunk.replaceAll(prefix, '')));
      answer.on('close', () => outgoing.end());
    });
    forwarded.on('error', () => outgoing.destroy()).end(body);
    outgoing.on('close', () => forwarded.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/mcp`,
    close: () => proxy.close().closeAllConnections(),
  };
}
