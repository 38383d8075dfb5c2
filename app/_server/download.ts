import 'server-only';
import { Readable } from 'node:stream';
import { PROBLEM_CODES, type Result } from '@/lib/kernel/problem';
import { translateProblem } from './translate-problem';

interface File {
  /** Made by the server, of characters that need no quoting in a header. */
  name: string;
  type: string;
  content: string | Uint8Array | AsyncIterable<string>;
}

/** A route's answer for a file to save. A refusal is shown as plain text instead. */
export async function download<T>(result: Result<T>, fileOf: (value: T) => File): Promise<Response> {
  const headers = { 'cache-control': 'no-store' };
  if (!result.ok) {
    const { detail, next, code } = await translateProblem(result.problem);
    return new Response(`${detail}\n${next}\n`, {
      status: PROBLEM_CODES[code].status,
      headers: { ...headers, 'content-type': 'text/plain; charset=utf-8' },
    });
  }
  const { name, type, content } = fileOf(result.value);
  const body =
    typeof content === 'string' || content instanceof Uint8Array
      ? (content as BodyInit)
      : (Readable.toWeb(Readable.from(content, { objectMode: false })) as ReadableStream);
  return new Response(body, {
    headers: {
      ...headers,
      'content-type': content instanceof Uint8Array ? type : `${type}; charset=utf-8`,
      'content-disposition': `attachment; filename="${name}"`,
    },
  });
}
