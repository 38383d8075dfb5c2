import type { IncomingMessage } from 'node:http';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Result } from '@/lib/kernel/problem';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** Gives up as soon as the body is known to be too large. Node discards the rest. */
function readBytes(request: IncomingMessage): Promise<Result<Buffer>> {
  const limit = LIMITS.jsonBodyBytes;
  return new Promise((resolve) => {
    const tooLarge = (size: number): void => resolve(refuse('too_large', 'http.bodyTooLarge', { size, limit }));
    const declared = Number(request.headers['content-length']);
    if (declared > limit) return tooLarge(declared);
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) tooLarge(size);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(ok(Buffer.concat(chunks))));
    request.on('error', () =>
      resolve(refuse('invalid_json', 'http.notJson', { fault: 'the connection closed before the body ended' })),
    );
  });
}

/** No body at all counts as `{}`. */
export async function readJsonObject(request: IncomingMessage): Promise<Result<object>> {
  const bytes = await readBytes(request);
  if (!bytes.ok) return bytes;
  if (bytes.value.length === 0) return ok({});
  let body: unknown;
  try {
    body = JSON.parse(utf8.decode(bytes.value));
  } catch (error) {
    // The parser's own message can quote the body, which may hold a credential.
    const position = /at position \d+/.exec((error as Error).message)?.[0];
    return refuse('invalid_json', 'http.notJson', {
      fault: error instanceof SyntaxError ? `a syntax error ${position ?? 'in the text'}` : 'its bytes are not UTF-8',
    });
  }
  return typeof body === 'object' && body !== null && !Array.isArray(body)
    ? ok(body)
    : refuse('invalid_input', 'input.notAnObject', { field: 'body' });
}

/** The header is a structured-field string, which many clients send bare. */
export function readIdempotencyKey(header: string | string[] | undefined): string | undefined {
  if (typeof header !== 'string') return undefined;
  return /^"(.*)"$/.exec(header)?.[1]?.replace(/\\(["\\])/g, '$1') ?? header;
}

export function readBearerToken(header: string | undefined): string | undefined {
  return header && /^Bearer +(\S+)$/i.exec(header)?.[1];
}

const NUMBER_FIELDS = ['limit', 'wait'];

/** An empty parameter, as in `?state=&limit=`, is one that was not given. */
export function readQuery(query: Record<string, string | undefined>): object {
  const given = Object.entries(query).filter(([, value]) => value !== '');
  return Object.fromEntries(
    given.map(([name, value]) => [
      name,
      NUMBER_FIELDS.includes(name) && Number.isFinite(Number(value)) ? Number(value) : value,
    ]),
  );
}
