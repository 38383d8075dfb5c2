import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { createMcpHandler, ProtocolErrorCode, type McpHttpHandler } from '@modelcontextprotocol/server';
import { verbs } from '@/lib/countersign';
import { readBearerToken, readJsonObject, readQuery } from '@/lib/http/read-request';
import { problemAnswer, toResponse } from '@/lib/http/respond';
import { receive, untilUnwanted, type Serving } from '@/lib/http/serving';
import { traceOf } from '@/lib/http/trace';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { parse, valueAt } from '@/lib/kernel/parse';
import { describeProblem, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { LONGEST_TIMER_MS } from '@/lib/kernel/time';
import { EVERYTHING, waitFor } from '@/lib/log/tail';
import { createServer } from './server';

/** However busy the log, a listening client's tools are looked at no more often than this. */
const TOOLS_REST_MS = 1_000;

const settingsSchema = verbs.joinCall.input.pick({ session: true, wait: true });

/** A person's token could decide, so it is never one to hand to a model's client. */
async function authenticate(serving: Serving, request: IncomingMessage): Promise<Result<Context>> {
  const caller = await receive(serving, request);
  if (!caller.ok || caller.value.actor.role === 'agent') return caller;
  const { name, role } = caller.value.actor;
  return verbs.listTools.refuse(caller.value, refuse('forbidden', 'http.agentsOnly', { name, role }));
}

function refuseBody({ problem }: Refusal, traceId: string): Response {
  if (problem.code === 'too_large') return toResponse(problemAnswer(problem, traceId));
  const { detail, next } = describeProblem(problem, traceId);
  const code = problem.code === 'invalid_json' ? ProtocolErrorCode.ParseError : ProtocolErrorCode.InvalidRequest;
  return Response.json({ jsonrpc: '2.0', id: null, error: { code, message: `${detail} ${next}` } }, { status: 400 });
}

/** Tells a listening client when its tools change, for as long as its token works. */
async function announceChanges(handler: McpHttpHandler, context: Context, incoming: IncomingMessage): Promise<void> {
  const { signal } = context;
  const token = readBearerToken(incoming.headers.authorization);
  const read = async (): Promise<string | undefined> => {
    const caller = await verbs.authenticateToken(context, token);
    const version = caller.ok ? await verbs.getToolsVersion(context, {}) : caller;
    return version.ok ? version.value : undefined;
  };
  for (let known = await read(); known !== undefined && !signal?.aborted;) {
    const watch = { topic: EVERYTHING, limitMs: LONGEST_TIMER_MS, restMs: TOOLS_REST_MS, read };
    const version: string | undefined = await waitFor(context, { ...watch, settled: (seen) => seen !== known });
    if (version !== undefined && version !== known) handler.notify.toolsChanged();
    known = version;
  }
}

async function answer(serving: Serving, request: Request, node: HttpBindings): Promise<Response> {
  const { core, stopping } = serving;
  const { incoming, outgoing } = node;
  const caller = await authenticate(serving, incoming);
  const traceId = traceOf(incoming).id;
  if (!caller.ok) return toResponse(problemAnswer(caller.problem, traceId));
  const settings = parse(settingsSchema, readQuery(Object.fromEntries(new URL(request.url).searchParams)));
  if (!settings.ok) return toResponse(problemAnswer(settings.problem, traceId));
  const body = await readJsonObject(incoming);
  if (!body.ok) return refuseBody(body, traceId);

  const context = { ...caller.value, signal: untilUnwanted(outgoing, stopping) };
  const method = valueAt(body.value, ['method']);
  const called = method === 'tools/call' ? valueAt(body.value, ['params', 'name']) : undefined;
  const handler = createMcpHandler(({ era }) => createServer({ context, settings: settings.value, era, called }));
  if (method === 'subscriptions/listen') {
    void announceChanges(handler, context, incoming)
      .catch((err: unknown) => core.logger.error({ err, traceId }, 'could not follow a list of tools'))
      .finally(handler.close);
  }
  return handler.fetch(request, { parsedBody: body.value });
}

/** Streamable HTTP for both revisions. The server has already checked Host and Origin. */
export function createEndpoint(
  serving: Serving,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  return getRequestListener((request, node) => answer(serving, request, node as HttpBindings), {
    errorHandler(err) {
      const traceId = newId('tr');
      serving.core.logger.error({ err, traceId }, 'a request failed');
      return toResponse(problemAnswer(refuse('unavailable', 'access.unavailable', { traceId }).problem, traceId));
    },
  });
}
