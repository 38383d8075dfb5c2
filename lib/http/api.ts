import type { ServerResponse } from 'node:http';
import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context as Exchange } from 'hono';
import { verbs } from '@/lib/countersign';
import type { Context, Core } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { describeApi } from './openapi';
import { readBearerToken, readIdempotencyKey, readJsonObject, readQuery } from './read-request';
import { fileResponse, jsonAnswer, problemAnswer, toResponse, type Answer, type TextFile } from './respond';
import { ROUTES, takesBody, takesKey, type Reply, type Route } from './routes';

export const API_ROOT = '/api/v1';

type Api = { Bindings: HttpBindings };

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

/** Fires when the caller has gone, or the server is stopping. Only a request that can wait needs to hear of either. */
export function untilUnwanted(response: ServerResponse, stopping: AbortSignal): AbortSignal {
  const wanted = new AbortController();
  const end = (): void => {
    stopping.removeEventListener('abort', end);
    // Without a reason, each abort would build an error and its stack.
    wanted.abort('unwanted');
  };
  stopping.addEventListener('abort', end);
  response.once('close', end);
  if (stopping.aborted || response.closed) end();
  return wanted.signal;
}

async function answer(
  exchange: Exchange<Api>,
  route: Route,
  context: Context,
  stopping: AbortSignal,
): Promise<Answer | Response> {
  const { traceId } = context;
  const input = await readInput(exchange, route);
  if (!input.ok) return problemAnswer((await route.verb.refuse(context, input)).problem, traceId);
  const result = await (input.value.wait
    ? route.verb({ ...context, signal: untilUnwanted(exchange.env.outgoing, stopping) }, input.value)
    : route.verb(context, input.value));
  if (!result.ok) return problemAnswer(result.problem, traceId);
  if (route.answer === 'File') return fileResponse(result.value as TextFile, traceId);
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
  api.get('/health', () => toResponse(jsonAnswer(200, { status: 'ok' })));
  api.get('/openapi.json', () => toResponse((description ??= jsonAnswer(200, describeApi(API_ROOT)))));

  for (const route of ROUTES) {
    api.on(route.method, route.path.replace(/\{(\w+)\}/g, ':$1'), async (exchange) => {
      const caller = await verbs.authenticateToken(core, readBearerToken(exchange.env.incoming.headers.authorization));
      if (!caller.ok) return toResponse(problemAnswer(caller.problem, newId('tr')));
      const answered = await answer(exchange, route, caller.value, stopping);
      return answered instanceof Response ? answered : toResponse(answered);
    });
  }

  api.notFound(({ req }) =>
    toResponse(
      problemAnswer(
        refuse('not_found', 'http.noSuchRoute', { method: req.method, path: echo(req.path) }).problem,
        newId('tr'),
      ),
    ),
  );
  api.onError((err) => {
    const traceId = newId('tr');
    core.logger.error({ err, traceId }, 'a request failed');
    return toResponse(problemAnswer(refuse('unavailable', 'access.unavailable', { traceId }).problem, traceId));
  });
  return api;
}
