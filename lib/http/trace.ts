import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Logger } from 'pino';
import { newId } from '@/lib/kernel/ids';
import { elapsedMs } from '@/lib/kernel/time';
import type { Metrics } from './metrics';

/** What is known of one request, for the server's log and its metrics. */
export interface Trace {
  id: string;
  /** A pattern, never the address: that can hold a one-time link's secret or the words of a search. */
  route: string;
  actor?: string;
}

const TRACE = Symbol('trace');
const TRACEPARENT = /^00-([0-9a-f]{32})-[0-9a-f]{16}-[0-9a-f]{2}$/;

type Traced = IncomingMessage & { [TRACE]?: Trace };

export function traceOf(request: Traced): Trace {
  return (request[TRACE] ??= { id: newId('tr'), route: 'unknown' });
}

/** Counts the request when it ends, and logs it: a failure always, and any other at the level `debug`. */
export function observe(request: IncomingMessage, response: ServerResponse, logger: Logger, metrics: Metrics): void {
  const startedMs = performance.now();
  metrics.began();
  response.on('close', () => {
    const { id: traceId, route, actor } = traceOf(request);
    const { method = '', headers } = request;
    // Zero stands for a caller that left before any answer.
    const status = response.headersSent ? response.statusCode : 0;
    const ms = elapsedMs(startedMs);
    metrics.ended({ method, route, status }, ms);
    const level = status >= 500 ? 'warn' : 'debug';
    if (!logger.isLevelEnabled(level)) return;
    const callerTraceId = TRACEPARENT.exec(String(headers.traceparent))?.[1];
    logger[level]({ traceId, callerTraceId, method, route, status, ms, actor }, 'request');
  });
}
