import type { IncomingMessage, ServerResponse } from 'node:http';
import { verbs } from '@/lib/countersign';
import type { Context, Core } from '@/lib/kernel/context';
import type { Result } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import type { Admit } from './admission';
import type { Metrics } from './metrics';
import { readBearerToken } from './read-request';
import { traceOf } from './trace';

/** What the API and MCP share. */
export interface Serving {
  core: Core;
  /** Fires when the server is asked to stop. */
  stopping: AbortSignal;
  admit: Admit;
  metrics: Metrics;
}

/** Finds whose token a request has, and waits for its turn. Those who decide never wait, and have no limit. */
export async function receive({ core, admit }: Serving, request: IncomingMessage): Promise<Result<Context>> {
  const caller = await verbs.authenticateToken(core, readBearerToken(request.headers.authorization));
  if (!caller.ok) return caller;
  const trace = traceOf(request);
  const { actor } = caller.value;
  trace.actor = actor.name;
  caller.value.traceId = trace.id;
  return (can(actor, 'review') ? undefined : await admit(actor)) ?? caller;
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
