import type { Sending } from '@/lib/kernel/connector';
import { isJsonObject } from '@/lib/kernel/json';
import type { Json, JsonObject, Reply, ToolResult } from '@/lib/kernel/tool';
import { boundedFetch } from './bounded-fetch';
import { placeholdersIn, type EndpointsEntry } from './file-schema';
import { patienceMs, replyToError, replyToStatus, textResult, type Link } from './link';

function asText(value: Json | undefined): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Arguments fill the path, then the query; the rest are the body. None of them can reach a header or the host. */
function requestFor(entry: EndpointsEntry, { definition, input, idempotencyKey }: Sending): [URL, RequestInit] {
  if (!definition.endpoint) throw new Error(`${definition.name} is not an endpoint.`);
  const { method, path, query } = definition.endpoint;
  const given = input as JsonObject;
  const url = new URL(entry.url);
  const filled = path.replace(/\{([^{}]*)\}/g, (_, name: string) => encodeURIComponent(asText(given[name])));
  url.pathname = url.pathname.replace(/\/$/, '') + filled;

  const hasBody = method !== 'GET' && method !== 'DELETE';
  const spent = [...placeholdersIn(path)];
  const operators = new Set(url.searchParams.keys());
  for (const [name, value] of Object.entries(given)) {
    if (spent.includes(name) || (hasBody && !query.includes(name))) continue;
    spent.push(name);
    if (operators.has(name)) continue;
    for (const item of Array.isArray(value) ? value : [value]) url.searchParams.append(name, asText(item));
  }
  const headers = new Headers(entry.headers);
  if (!headers.has('accept')) headers.set('accept', 'application/json, */*;q=0.5');
  if (hasBody && !headers.has('content-type')) headers.set('content-type', 'application/json');
  if (idempotencyKey) headers.set(entry.idempotencyHeader, idempotencyKey);
  const rest = Object.fromEntries(Object.entries(given).filter(([name]) => !spent.includes(name)));
  return [url, { method, headers, body: hasBody ? JSON.stringify(rest) : undefined }];
}

function resultOf(status: number, body: string): ToolResult {
  try {
    const parsed: unknown = JSON.parse(body);
    return { ...textResult(body), structuredContent: isJsonObject(parsed) ? parsed : undefined };
  } catch {
    return textResult(body || `HTTP ${status}`);
  }
}

/** Plain HTTP endpoints. The operator's file describes them, so there is nothing to start and nobody to ask. */
export function openEndpoints(entry: EndpointsEntry): Link {
  const inFlight = new Set<AbortController>();
  return {
    list: async () =>
      Object.entries(entry.tools).map(([name, { method, path, query, ...described }]) => ({
        name,
        ...described,
        endpoint: { method, path, query },
      })),
    async send(sending): Promise<Reply> {
      const request = new AbortController();
      const timer = setTimeout(() => request.abort(), patienceMs(sending));
      inFlight.add(request);
      try {
        const [url, init] = requestFor(entry, sending);
        const response = await boundedFetch(url, { ...init, signal: request.signal });
        const body = await response.text();
        return response.ok
          ? { state: 'done', result: resultOf(response.status, body) }
          : replyToStatus(response.status, body);
      } catch (error) {
        return replyToError(error);
      } finally {
        clearTimeout(timer);
        inFlight.delete(request);
      }
    },
    close: async () => inFlight.forEach((request) => request.abort()),
  };
}
