import { lookup } from 'node:dns';
import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import type { LookupFunction } from 'node:net';
import type { Outcome } from '@/lib/kernel/webhooks';
import { blockedAddressIn, mayConnect } from './address';

export const ANSWER_LIMIT_MS = 15_000;

export interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string;
}

function answerOf({ statusCode: status = 0, headers: { 'retry-after': after } }: IncomingMessage): Outcome {
  if (!after) return { kind: 'answered', status };
  const retryAfterMs = /^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now();
  return { kind: 'answered', status, retryAfterMs: retryAfterMs > 0 ? retryAfterMs : undefined };
}

/** One attempt. It follows no redirect, and reads nothing of the answer but its status. */
export function post({ url, headers, body }: Post, networks: string[], signal?: AbortSignal): Promise<Outcome> {
  return new Promise((resolve) => {
    const literal = blockedAddressIn(url, networks);
    if (literal) return resolve({ kind: 'blocked', address: literal });

    // The addresses that are checked are those that are connected to, so a name cannot change in between.
    const guarded: LookupFunction = (name, options, answer) =>
      lookup(name, { ...options, all: true }, (error, found) => {
        if (error) return answer(error, []);
        const allowed = found.filter(({ address }) => mayConnect(url.protocol, address, networks));
        if (allowed[0])
          return options.all ? answer(null, allowed) : answer(null, allowed[0].address, allowed[0].family);
        resolve({ kind: 'blocked', address: found[0]?.address ?? '' });
        answer(new Error('The address is not allowed.'), []);
      });

    // A shared agent could hand back a connection that the guard has not seen, or go through a proxy.
    const options = { method: 'POST', headers, lookup: guarded, agent: false, signal };
    const request = (url.protocol === 'https:' ? https : http)(url, options);
    const end = (outcome: Outcome): void => {
      clearTimeout(timer);
      resolve(outcome);
      request.destroy();
    };
    const timer = setTimeout(end, ANSWER_LIMIT_MS, { kind: 'timeout' });
    request.on('response', (response) => end(answerOf(response)));
    request.on('error', ({ code = 'ERROR' }: NodeJS.ErrnoException) => end({ kind: 'unreachable', code }));
    request.end(body);
  });
}
