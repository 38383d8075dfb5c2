import type { Problem } from '@/lib/kernel/problem';

const CODES: Problem['code'][] = ['halted', 'capability_absent', 'unavailable'];

/** Such a problem refuses every ticket alike, so there is no point in trying the rest. */
export function endsTheLot({ code, id }: Problem): boolean {
  return CODES.includes(code) || id === 'policy.readOnly';
}
