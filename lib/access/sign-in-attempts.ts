import type { Core } from '@/lib/kernel/context';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { limiter } from './limiter';

export const ALLOWED_FAILURES = 10;
const WINDOW_SECONDS = 15 * 60;

const limiterOf = limiter(ALLOWED_FAILURES, WINDOW_SECONDS);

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
