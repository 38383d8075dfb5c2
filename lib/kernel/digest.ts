import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';

/** The RFC 8785 form of a value. It throws on a lone surrogate, which input schemas refuse first. */
export function canonicalJson(value: unknown): string {
  const text = canonicalize(value);
  if (text === undefined) throw new TypeError('This value has no JSON form.');
  return text;
}

export function sha256(data: string | Buffer): string {
  return hash('sha256', data, 'hex');
}

export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}
