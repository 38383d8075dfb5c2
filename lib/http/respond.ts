import { Readable } from 'node:stream';
import { describeProblem, type Problem } from '@/lib/kernel/problem';

export interface Answer {
  status: number;
  headers: Record<string, string>;
  text: string;
}

const DEFAULT_RETRY_SECONDS = 1;

export function jsonAnswer(status: number, body: unknown, headers?: Record<string, string>): Answer {
  return {
    status,
    text: JSON.stringify(body),
    headers: {
      'content-type': 'application/json',
      'cache-control': 'no-store',
      'x-content-type-options': 'nosniff',
      'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
      ...headers,
    },
  };
}

export function problemAnswer(problem: Problem, traceId: string): Answer {
  const document = describeProblem(problem, traceId);
  const headers: Record<string, string> = { 'content-type': 'application/problem+json', 'x-trace-id': traceId };
  if (document.recovery === 'retry') headers['retry-after'] = String(problem.values?.seconds ?? DEFAULT_RETRY_SECONDS);
  if (document.code === 'unauthenticated') headers['www-authenticate'] = 'Bearer';
  return jsonAnswer(document.status, document, headers);
}

/** Text that is made as it is sent. Its name has no character that needs quoting in a header. */
export interface TextFile {
  name: string;
  type: string;
  content: AsyncIterable<string>;
}

export function fileResponse({ name, type, content }: TextFile, traceId: string): Response {
  const { headers } = jsonAnswer(200, null, {
    'content-type': `${type}; charset=utf-8`,
    'content-disposition': `attachment; filename="${name}"`,
    'x-trace-id': traceId,
  });
  return new Response(Readable.toWeb(Readable.from(content, { objectMode: false })) as ReadableStream, { headers });
}

export function toResponse({ status, headers, text }: Answer): Response {
  return new Response(text, { status, headers });
}
