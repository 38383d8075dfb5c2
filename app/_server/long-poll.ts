import 'server-only';
import { bridge } from '@/lib/bridge';

/** Runs a wait that ends early when its browser has gone or the server is stopping. */
export async function whileWanted<T>(request: Request, wait: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const { stopping } = bridge();
  const wanted = new AbortController();
  const end = (): void => wanted.abort();
  for (const signal of [request.signal, stopping]) signal.addEventListener('abort', end, { signal: wanted.signal });
  if (stopping.aborted) end();
  return wait(wanted.signal).finally(end);
}
