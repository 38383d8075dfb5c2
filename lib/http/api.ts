import type { HttpBindings } from '@hono/node-server';
import { Hono, type Context as Exchange } from 'hono';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { describeApi } from './openapi';
import { readIdempotencyKey, readJsonObject, readQuery } from './read-request';
import { checkReadiness } from './readiness';
import { fileResponse, jsonAnswer, problemAnswer, toResponse, type Answer, type TextFile } from './respond';
import { ROUTES, takesBody, takesKey, type Reply, type Route } from './routes';
import { receive, untilUnwanted, type Serving } from './serving';
import { traceOf } from './trace';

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

function refusalTo({ env }: Exchange<Api>, { problem }: Refusal): Response {
  return toResponse(problemAnswer(problem, traceOf(env.incoming).id));
}

export function createApi(serving: Serving): Hono<Api> {
  const { core, stopping, metrics } = serving;
  const api = new Hono<Api>().basePath(API_ROOT);

  function on(method: string, path: string, handle: (exchange: Exchange<Api>) => Promise<Response>): void {
    api.on(method, path.replace(/\{(\w+)\}/g, ':$1'), (exchange) => {
      traceOf(exchange.env.incoming).route = API_ROOT + path;
      return handle(exchange);
    });
  }

  let description: Answer | undefined;
  on('GET', '/openapi.json', async () => toResponse((description ??= jsonAnswer(200, describeApi(API_ROOT)))));
  on('GET', '/health', async () => toResponse(jsonAnswer(200, { status: 'ok' })));
  on('GET', '/ready', async (exchange) => {
    const ready = await checkReadiness(serving);
    return ready.ok ? toResponse(jsonAnswer(200, ready.value)) : refusalTo(exchange, ready);
  });
  on('GET', '/metrics', async (exchange) => {
    const caller = await receive(serving, exchange.env.incoming);
    const vitals = caller.ok ? await verbs.getVitals(caller.value, {}) : caller;
    if (!vitals.ok) return refusalTo(exchange, vitals);
    const { type, text } = await metrics.render(vitals.value);
    return toResponse({ ...jsonAnswer(200, null, { 'content-type': type }), text });
  });

  for (const route of ROUTES) {
    on(route.method, route.path, async (exchange) => {
      const caller = await receive(serving, exchange.env.incoming);
      if (!caller.ok) return refusalTo(exchange, caller);
      const answered = await answer(exchange, route, caller.value, stopping);
      return answered instanceof Response ? answered : toResponse(answered);
    });
  }

  api.notFound((exchange) => {
    const { method, path } = exchange.req;
    return refusalTo(exchange, refuse('not_found', 'http.noSuchRoute', { method, path: echo(path) }));
  });
  api.onError((err, exchange) => {
    const traceId = traceOf(exchange.env.incoming).id;
    core.logger.error({ err, traceId }, 'a request failed');
    return refusalTo(exchange, refuse('unavailable', 'access.unavailable', { traceId }));
  });
  return api;
}
