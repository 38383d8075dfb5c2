import { randomBytes, randomUUID } from 'node:crypto';

/** Ids start with the time, so new rows land together at the end of each index. */
export function newId(prefix: string): string {
  return `${prefix}_${Date.now().toString(36).padStart(9, '0')}${randomUUID().slice(-12)}`;
}

/** A bearer value with 256 random bits. The prefix lets the credential scanner know ours on sight. */
export function newSecret(): string {
  return `csk_${randomBytes(32).toString('hex')}`;
}
