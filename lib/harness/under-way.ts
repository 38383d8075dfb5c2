import type { Store } from '@/db/store';

const underWay = new WeakMap<Store, Set<Promise<unknown>>>();

/** Notes a write that this process is making, from its intent to its result, so that a stop can wait for it. */
export function keepTrack<T>(store: Store, write: Promise<T>): Promise<T> {
  const writes = underWay.getOrInsertComputed(store, () => new Set()).add(write);
  return write.finally(() => writes.delete(write));
}

export async function writesEnded(store: Store): Promise<void> {
  const writes = underWay.get(store);
  while (writes && writes.size > 0) await Promise.allSettled(writes);
}
