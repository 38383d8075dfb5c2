import { randomUUID } from 'node:crypto';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { ADDRESS_HEADER, BRIDGE, PEER_HEADER, TRACE_HEADER, type Bridge } from '@/lib/bridge';
import { verbs } from '@/lib/countersign';
import type { Core } from '@/lib/kernel/context';
import { newSecret } from '@/lib/kernel/ids';
import { installationSecret } from '@/lib/kernel/installation-secret';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';
import { isNearby } from './lan';
import { contentSecurityPolicy, pageHeaders } from './page-headers';
import { traceOf } from './trace';

const CHECKED_HEADER = 'x-countersign-checked';

export interface Pages {
  /**
   * When a server action redirects, Next fetches the new page from this server, with the browser's headers.
   * Until it is told the address, it sends them, cookies included, to whatever listens on port 3000.
   */
  listeningAt(url: string): void;
  /** True for such a fetch. Its Origin, which has been checked once, is the browser's and need not match its Host. */
  isOwnFetch(request: IncomingMessage): boolean;
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  close(): Promise<void>;
}

/** Starts Next, and hands it the one core that this process has. */
export async function startPages(
  core: Core,
  server: Server,
  settings: { dev: boolean; publicUrl?: URL } & Pick<Bridge, 'lanUrls' | 'stopping'>,
): Promise<Pages> {
  const { dev, publicUrl, lanUrls, stopping } = settings;
  const bridge: Bridge = { core, verbs, publicUrl: publicUrl?.origin, lanUrls, stopping };
  Object.assign(globalThis, { [BRIDGE]: bridge });
  // Next reads these as it loads. The key in the build is known to anyone who holds the package.
  Object.assign(process.env, {
    NODE_ENV: dev ? 'development' : 'production',
    NEXT_TELEMETRY_DISABLED: '1',
    NEXT_SERVER_ACTIONS_ENCRYPTION_KEY: installationSecret(core.dataDir, 'server actions').toString('base64'),
  });
  const { default: next } = await import('next');
  const app = next({ dev, dir: PACKAGE_ROOT, httpServer: server, quiet: !dev });
  await app.prepare();
  const handler = app.getRequestHandler();
  const checkedMark = newSecret();
  const fixedHeaders = pageHeaders(publicUrl);

  return {
    listeningAt(url) {
      process.env.__NEXT_PRIVATE_ORIGIN = url;
    },
    isOwnFetch: ({ headers }) => headers[CHECKED_HEADER] === checkedMark,
    handle(request, response) {
      // The build's preview id, which is as public as the package, would make this header skip Next's checks.
      delete request.headers['x-prerender-revalidate'];
      // A script states no origin, and Next would print a warning for each of its posts. No cookie counts on that page.
      if (request.url === '/agent') request.headers.origin ??= `http://${request.headers.host}`;
      // The guard has checked Host and Origin. Next compares them too, and would believe this header from anyone.
      request.headers['x-forwarded-host'] = request.headers.origin
        ? new URL(request.headers.origin).host
        : request.headers.host;
      const peer = request.socket.remoteAddress ?? '';
      // Next flushes its compressor for each small piece of a page. On a fast link that costs more time than it saves.
      const isStatic = request.url?.startsWith('/_next/static/');
      if (isNearby(peer) && !isStatic) delete request.headers['accept-encoding'];
      request.headers[ADDRESS_HEADER] = request.url;
      request.headers[PEER_HEADER] = peer;
      request.headers[CHECKED_HEADER] = checkedMark;
      const trace = Object.assign(traceOf(request), { route: isStatic ? 'static file' : 'page' });
      request.headers[TRACE_HEADER] = trace.id;
      // Next takes the nonce for its scripts from the request.
      const policy = contentSecurityPolicy(randomUUID(), { dev });
      request.headers['content-security-policy'] = policy;
      response.setHeaders(fixedHeaders).setHeader('content-security-policy', policy).setHeader('x-trace-id', trace.id);
      return handler(request, response);
    },
    close: () => app.close(),
  };
}
