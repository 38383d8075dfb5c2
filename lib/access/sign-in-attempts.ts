import type { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Store } from '@/db/store';
import type { Core } from '@/lib/kernel/context';
import { refuse, type Refusal } from '@/lib/kernel/problem';

export const ALLOWED_FAILURES = 10;
const WINDOW_SECONDS = 15 * 60;

const limiters = new WeakMap<Store, Promise<RateLimiterMemory>>();

function limiterOf({ store }: Core): Promise<RateLimiterMemory> {
  const limiter =
    limiters.get(store) ??
    import('rate-limiter-flexible').then(
      ({ default: library }) => new library.RateLimiterMemory({ points: ALLOWED_FAILURES, duration: WINDOW_SECONDS }),
    );
  limiters.set(store, limiter);
  return limiter;
}

/**
 * Counts an attempt before its password is checked, so that many at once gain nothing. An address with no account
 * is counted in the same way, so the answer does not tell which accounts exist.
 */
export async function countAttempt(core: Core, email: string): Promise<Refusal | undefined> {
  const { consumedPoints, msBeforeNext } = await (await limiterOf(core)).penalty(email);
  if (consumedPoints <= ALLOWED_FAILURES) return undefined;
  return refuse('rate_limited', 'people.tooManyAttempts', { minutes: Math.ceil(msBeforeNext / 60_000) });
}

export async function forgetAttempts(core: Core, email: string): Promise<void> {
  await (await limiterOf(core)).delete(email);
}
