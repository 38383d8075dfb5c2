import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { echo } from '@/lib/kernel/parse';
import { refuse, type Refusal } from '@/lib/kernel/problem';

export interface Addresses {
  /** What the server listens on. */
  host: string;
  /** Where people reach it, if that is another name or a proxy. */
  publicUrl?: URL;
}

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

const HOST_HEADER = /^(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d{1,5})?$/;

/**
 * A page on another site can point its own name at this server (DNS rebinding) or post to it from the visitor's
 * browser. So only known names are served, and a request that states its origin must come from this site.
 */
export function createGuard({ host, publicUrl }: Addresses): (headers: IncomingHttpHeaders) => Refusal | undefined {
  const local = isLoopback(host);
  const machine = hostname().toLowerCase();
  const names = new Set([
    'localhost',
    host.toLowerCase(),
    publicUrl?.hostname,
    ...(local ? [] : [machine, `${machine}.local`]),
  ]);

  return (headers) => {
    const asked = headers.host?.toLowerCase() ?? '';
    const [, address, word] = HOST_HEADER.exec(asked) ?? [];
    const name = address ?? word ?? '';
    // An address cannot be rebound, so any will do once the server is open to the network.
    const known = names.has(name) || (local ? isLoopback(name) : isIP(name) !== 0);
    if (!known) return refuse('forbidden', 'http.unknownHost', { host: echo(asked) });

    const { origin } = headers;
    if (
      origin === undefined ||
      origin === `http://${asked}` ||
      origin === `https://${asked}` ||
      origin === publicUrl?.origin
    )
      return undefined;
    return refuse('forbidden', 'http.foreignOrigin', { origin: echo(origin) });
  };
}
