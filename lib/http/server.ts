import { once, setMaxListeners } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Core } from '@/lib/kernel/context';
import { writesEnded } from '@/lib/harness/under-way';
import { keepSweeping } from '@/lib/harness/sweep';
import { keepInboxCurrent } from '@/lib/inbox/follow';
import { LIMITS } from '@/lib/kernel/limits';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { within } from '@/lib/kernel/time';
import { keepCheckpointing } from '@/lib/log/checkpoints';
import { MCP_PATH } from '@/lib/mcp/identity';
import { keepCounting } from '@/lib/insights/follow';
import { keepDelivering } from '@/lib/notifications/dispatch';
import { keepDiscardingSkills } from '@/lib/workflow/discard-skills';
import { keepIndexing } from '@/lib/search/catch-up';
import { createAdmission, type Admit } from './admission';
import { API_ROOT, createApi } from './api';
import { createGuard, type Addresses } from './guard';
import { lanUrls } from './lan';
import { createMetrics } from './metrics';
import { startPages, type Pages } from './pages';
import { problemAnswer } from './respond';
import type { Serving } from './serving';
import { observe, traceOf } from './trace';

export interface ServerSettings extends Addresses {
  port: number;
  requestsPerMinute?: number;
  /** `none` serves the API alone. */
  pages: 'built' | 'dev' | 'none';
}

export interface RunningServer {
  /** An address at which this machine reaches the server. */
  url: string;
  /** Where other machines may reach it. */
  lanUrls: string[];
  /** Stops taking requests, finishes every write that has begun, and gives other requests time to end. */
  close(): Promise<void>;
}

const CHORES = [keepSweeping, keepCounting, keepIndexing, keepInboxCurrent, keepDelivering, keepDiscardingSkills];
const CLOSE_LIMIT_MS = 10_000;
const UPLOAD_PAGES = { '/import/file': LIMITS.importBytes, '/skills': LIMITS.skillBytes, '/evals': LIMITS.importBytes };
/** Room for a form's other fields and boundaries. */
const FORM_OVERHEAD_BYTES = LIMITS.jsonBodyBytes;

function sendRefusal(response: ServerResponse, { problem }: Refusal): void {
  const { status, headers, text } = problemAnswer(problem, traceOf(response.req).id);
  response.writeHead(status, headers).end(text);
}

/** Next has one size limit for all server actions, which has to fit an import. Every other form gets a smaller one here. */
function refuseLargeForm({ url, headers }: IncomingMessage): Refusal | undefined {
  const limit = Object.entries(UPLOAD_PAGES).find(([page]) => url?.startsWith(page))?.[1] ?? LIMITS.jsonBodyBytes;
  const size = Number(headers['content-length']);
  return size > limit + FORM_OVERHEAD_BYTES ? refuse('too_large', 'http.bodyTooLarge', { size, limit }) : undefined;
}

type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function isForMcp({ url = '' }: IncomingMessage): boolean {
  return url.startsWith(MCP_PATH) && /^\/?(\?|$)/.test(url.slice(MCP_PATH.length));
}

/** The token is inside the form, which only Next reads, so all who use that page share one line. */
const AGENT_PAGE = { id: '/agent', name: '/agent' };

function inTurnIfAgent(handle: Listener, admit: Admit): Listener {
  return async (request, response) => {
    const refusal = request.url?.startsWith(AGENT_PAGE.id) ? await admit(AGENT_PAGE) : undefined;
    return refusal ? sendRefusal(response, refusal) : handle(request, response);
  };
}

/** The SDK is loaded by the first request for it, so that a start does not wait for it. */
function lazyMcp(serving: Serving): Listener {
  let loading: Promise<Listener> | undefined;
  return async (request, response) => {
    traceOf(request).route = MCP_PATH;
    loading ??= import('@/lib/mcp/endpoint').then(({ createEndpoint }) => createEndpoint(serving));
    return (await loading)(request, response);
  };
}

/** One process serves everything: the API goes to Hono, MCP to its SDK, and the rest to Next. */
export async function startServer(core: Core, settings: ServerSettings): Promise<RunningServer> {
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const guard = createGuard(settings);
  const metrics = createMetrics(core.store.queuedWrites);
  const admit = createAdmission(core, settings.requestsPerMinute ?? LIMITS.requestsPerMinute);
  const serving: Serving = { core, stopping: stop.signal, admit, metrics };
  const api = getRequestListener(createApi(serving).fetch);
  const mcp = lazyMcp(serving);
  const server = createServer();
  const onLan = (): string[] => lanUrls(settings.host, (server.address() as AddressInfo | null)?.port ?? settings.port);
  const pages: Pages | undefined =
    settings.pages === 'none'
      ? undefined
      : await startPages(core, server, {
          dev: settings.pages === 'dev',
          publicUrl: settings.publicUrl,
          lanUrls: onLan,
          stopping: stop.signal,
        });

  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    observe(request, response, core.logger, metrics);
    const forMcp = isForMcp(request);
    const forPages = pages && !forMcp && !request.url?.startsWith(`${API_ROOT}/`);
    const stranger = forPages && pages.isOwnFetch(request) ? undefined : guard(request.headers);
    const refusal = stranger ?? (forPages ? refuseLargeForm(request) : undefined);
    if (refusal) return sendRefusal(response, refusal);
    const listener = forPages ? inTurnIfAgent(pages.handle, admit) : forMcp ? mcp : api;
    listener(request, response).catch((err: unknown) => {
      core.logger.error({ err, traceId: traceOf(request).id }, 'a request could not be answered');
      response.destroy();
    });
  });
  // Longer than the idle time of usual clients and proxies, so that they never reuse a connection as it closes.
  server.keepAliveTimeout = 65_000;
  await once(server.listen({ port: settings.port, host: settings.host, backlog: LIMITS.waitingRequests }), 'listening');

  const chores = CHORES.map((keep) => keep(core, stop.signal));
  // It outlasts the requests in flight, so that its last checkpoint covers them.
  const drained = new AbortController();
  const signing = keepCheckpointing(core, drained.signal);

  const { address, port } = server.address() as AddressInfo;
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[address] ?? address;
  const url = `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${port}`;
  pages?.listeningAt(url);
  return {
    url,
    lanUrls: onLan(),
    async close() {
      stop.abort();
      const closed = new Promise((resolve) => server.close(resolve));
      const closingIdle = setInterval(() => server.closeIdleConnections(), 20);
      // A write has a time limit of its own, and goes on even if its caller has left.
      await writesEnded(core.store);
      await within(CLOSE_LIMIT_MS, closed);
      await writesEnded(core.store);
      clearInterval(closingIdle);
      server.closeAllConnections();
      await Promise.all([...chores, pages?.close()]);
      drained.abort();
      await signing;
    },
  };
}
