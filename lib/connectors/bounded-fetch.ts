import { LIMITS } from '@/lib/kernel/limits';
import { TOO_LARGE } from './link';

/** `fetch`, but it follows no redirect, and a body that passes the limit fails instead of filling the memory. */
export async function boundedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, redirect: 'manual' });
  const declared = response.headers.has('content-encoding') ? null : response.headers.get('content-length');
  if (!response.body || (declared !== null && Number(declared) <= LIMITS.upstreamMessageBytes)) return response;
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.byteLength;
      if (bytes <= LIMITS.upstreamMessageBytes) return controller.enqueue(chunk);
      controller.error(Object.assign(new Error('The answer is too large.'), { code: TOO_LARGE }));
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
