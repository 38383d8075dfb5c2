import { limiter } from '@/lib/access/limiter';
import type { Core } from '@/lib/kernel/context';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { LAB_LIMITS } from './limits';

export const WRONG_CODES_A_MINUTE = 30;

const wrongCodes = limiter(WRONG_CODES_A_MINUTE, 60);
const knownCodes = limiter(1, LAB_LIMITS.joinCodeMs / 1000);

/** Someone at this address has the code rightly. A whole room can share an address, so the code goes on working there. */
export async function trustCode(core: Core, address: string, code: string): Promise<void> {
  await (await knownCodes(core)).penalty(`${address} ${code}`);
}

/** Only wrong codes count. Past the limit a right one gets the same answer as a wrong one, unless it is trusted there. */
export async function weighGuess(
  core: Core,
  address: string,
  code: string,
  isRight: boolean,
): Promise<Refusal | undefined> {
  const wrong = await wrongCodes(core);
  const { consumedPoints = 0, msBeforeNext = 0 } =
    (await (isRight ? wrong.get(address) : wrong.penalty(address))) ?? {};
  const trusted = isRight && (await (await knownCodes(core)).get(`${address} ${code}`));
  if (consumedPoints > WRONG_CODES_A_MINUTE && !trusted)
    return refuse('rate_limited', 'lab.tooManyGuesses', { seconds: Math.ceil(msBeforeNext / 1000) });
  if (isRight) await trustCode(core, address, code);
  return undefined;
}
