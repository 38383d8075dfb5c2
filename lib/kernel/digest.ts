import { hash } from 'node:crypto';
import { configure } from 'safe-stable-stringify';

// Members in order of their UTF-16 code units, and numbers and text as JavaScript writes them, is what RFC 8785 asks for.
const stringify = configure({ deterministic: true, strict: true, bigint: false });

/** JSON escapes a surrogate only when it stands alone. An even run of backslashes before it is text. */
const LONE_SURROGATE = /(?<!\\)(?:\\\\)*\\ud[89a-f]/;

/** The RFC 8785 form of a value. It throws on a lone surrogate, which input schemas refuse first. */
export function canonicalJson(value: unknown): string {
  const text = stringify(value);
  if (text === undefined || (text.includes('\\ud') && LONE_SURROGATE.test(text)))
    throw new TypeError('This value has no RFC 8785 form.');
  return text;
}

export function sha256(data: string | Buffer): string {
  return hash('sha256', data, 'hex');
}

export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}
