import 'server-only';
import { Readable } from 'node:stream';
import { PROBLEM_CODES, type Result } from '@/lib/kernel/problem';
import { translateProblem } from './translate-problem';

interface File {
  name: string;
  type: string;
  content: string | Uint8Array | AsyncIterable<string>;
}

/** A name can come from a user's own file, so all but its plainest characters are escaped, as RFC 6266 says. */
function attachment(name: string): string {
  const plain = name.replace(/[^\w.-]/g, '_');
  const exact = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename="${plain}"${plain === name ? '' : `; filename*=UTF-8''${exact}`}`;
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
      'content-disposition': attachment(name),
    },
  });
}
