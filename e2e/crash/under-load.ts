import { setTimeout as sleep } from 'node:timers/promises';
import { aftermath } from './aftermath';
import { createClient } from './client';
import { createLoad } from './load';
import { seeded } from './random';

const CLIENTS = 6;
const KILLS_PER_ERA = 2;
const MOST_STEPS = 150;
const LONGEST_DELAY_MS = 50;
const LIFE_LIMIT_MS = 60_000;

/**
 * Half of the kills come from inside, at the edge of a step. The rest come from outside a moment after one, and so can
 * land in the middle of a system call. Counting steps, not time, gives a slow machine as much work as a fast one.
 */
export async function killSoon(server, random) {
  const count = random.below(MOST_STEPS);
  if (random.chance(0.5)) await server.order('dieAfterSteps', { count, when: random.pick(['before', 'after']) });
  else {
    const delayMs = random.below(LONGEST_DELAY_MS);
    await server.order('countSteps', { count });
    await sleep(delayMs);
    await server.kill();
  }
  await server.ended;
}

/** The seed fixes every choice, but not how the clients and the disk interleave. */
export async function killUnderLoad(installation, { kills, seed, limitMs = Infinity, onKill = (_count) => {} }) {
  const client = createClient(installation.tokens);
  const load = createLoad(client);
  const deadline = Date.now() + limitMs;
  let killed = 0;

  while (killed < kills && Date.now() < deadline) {
    const server = await installation.start();
    const stalled = sleep(LIFE_LIMIT_MS, true, { ref: false });
    const killing = Promise.race([killSoon(server, seeded(`${seed} ${killed}`)), stalled]);
    const era = Math.floor(killed / KILLS_PER_ERA);
    const clients = Array.from({ length: CLIENTS }, (_, index) =>
      load.work(server, seeded(`${seed} ${killed} ${index}`), () => era),
    );
    if (await killing) throw new Error(`The server stopped making progress after kill ${killed}.`);
    await Promise.all(clients);
    onKill(++killed);
  }

  return { seed, kills: killed, ...(await aftermath(installation, client, load.unanswered)) };
}
