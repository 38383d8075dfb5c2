import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context as Exchange } from 'hono';
import { verbs } from '@/lib/countersign';
import type { Context, Core } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { describeApi } from './openapi';
import { readBearerToken, readIdempotencyKey, readJsonObject, readQuery } from './read-request';
import { jsonAnswer, problemAnswer, type Answer } from './respond';
import { ROUTES, takesBody, takesKey, type Reply, type Route } from './routes';

export const API_ROOT = '/api/v1';

type Api = { Bindings: HttpBindings };

function send({ status, headers, text }: Answer): Response {
  return new Response(text, { status, headers });
}

async function readInput(exchange: Exchange<Api>, route: Route): Promise<Result<Record<string, unknown>>> {
  const { incoming } = exchange.env;
  const query = incoming.url?.includes('?') ? readQuery(exchange.req.query()) : {};
  const body = route.method === 'GET' ? ok({}) : await readJsonObject(incoming);
  if (!body.ok) return body;
  const key = takesKey(route) ? { idempotencyKey: readIdempotencyKey(incoming.headers['idempotency-key']) } : {};
  const addressed = { ...exchange.req.param(), ...key };
  const sent = { ...body.value, ...query };
  // Each field has one place. Anywhere else it would be overridden without a word, or smuggled in.
  const misplaced =
    (takesBody(route) ? Object.keys(query)[0] : undefined) ??
    Object.keys(addressed).find((name) => Object.hasOwn(sent, name));
  return misplaced === undefined
    ? ok({ ...sent, ...addressed })
    : refuse('invalid_input', 'input.unknownField', { field: echo(misplaced) });
}

/** Only a request that can wait needs to hear that its caller has gone, or that the server is stopping. */
async function whileWanted<T>(
  exchange: Exchange<Api>,
  stopping: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const wanted = new AbortController();
  const end = (): void => wanted.abort();
  if (stopping.aborted) end();
  stopping.addEventListener('abort', end);
  exchange.env.outgoing.once('close', end);
  try {
    return await work(wanted.signal);
  } finally {
    stopping.removeEventListener('abort', end);
  }
}

async function answer(exchange: Exchange<Api>, route: Route, context: Context, stopping: AbortSignal): Promise<Answer> {
  const { traceId } = context;
  const input = await readInput(exchange, route);
  if (!input.ok) return problemAnswer((await route.verb.refuse(context, input)).problem, traceId);
  const result = await (input.value.wait
    ? whileWanted(exchange, stopping, (signal) => route.verb({ ...context, signal }, input.value))
    : route.verb(context, input.value));
  if (!result.ok) return problemAnswer(result.problem, traceId);
  const reply: Reply = route.reply?.(result.value) ?? { status: route.statuses?.[0] ?? 200, body: result.value };
  return jsonAnswer(
    reply.status,
    reply.body,
    reply.replayed ? { 'x-trace-id': traceId, 'idempotent-replayed': 'true' } : { 'x-trace-id': traceId },
  );
}

export function createApi(core: Core, stopping: AbortSignal): Hono<Api> {
  const api = new Hono<Api>().basePath(API_ROOT);
  let description: Answer | undefined;
  api.get('/health', () => send(jsonAnswer(200, { status: 'ok' })));
  api.get('/openapi.json', () => send((description ??= jsonAnswer(200, describeApi(API_ROOT)))));

  for (const route of ROUTES) {
    api.on(route.method, route.path.replace(/\{(\w+)\}/g, ':$1'), async (exchange) => {
      const caller = await verbs.authenticateToken(core, readBearerToken(exchange.env.incoming.headers.authorization));
      return send(
        caller.ok ? await answer(exchange, route, caller.value, stopping) : problemAnswer(caller.problem, newId('tr')),
      );
    });
  }

  api.notFound(({ req }) =>
    send(
      problemAnswer(
        refuse('not_found', 'http.noSuchRoute', { method: req.method, path: echo(req.path) }).problem,
        newId('tr'),
      ),
    ),
  );
  api.onError((err) => {
    const traceId = newId('tr');
    core.logger.error({ err, traceId }, 'a request failed');
    return send(problemAnswer(refuse('unavailable', 'access.unavailable', { traceId }).problem, traceId));
  });
  return api;
}
