import type { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Store } from '@/db/store';
import type { Core } from '@/lib/kernel/context';

/** Counts within a window, once for each installation. The library loads on first use, which spares most commands. */
export function limiter(points: number, seconds: number): (core: Core) => Promise<RateLimiterMemory> {
  const limiters = new WeakMap<Store, Promise<RateLimiterMemory>>();
  return ({ store }) => {
    const made =
      limiters.get(store) ??
      import('rate-limiter-flexible').then(
        ({ default: library }) => new library.RateLimiterMemory({ points, duration: seconds }),
      );
    limiters.set(store, made);
    return made;
  };
}
