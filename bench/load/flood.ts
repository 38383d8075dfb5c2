import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../statistics';
import { createClient } from '../support/client';
import { cycle, type Figure, type Site } from './site';

const FLOOD_AT_ONCE = 1_000;
const SAMPLES = 40;

/** One agent keeps a thousand writes in flight, while another agent and a reviewer go about their work. */
export async function* timeFlood(site: Site): AsyncGenerator<Figure> {
  const flooder = await site.token('agent', 'flooder');
  const flooding = createClient(site.url);
  let sent = 0;
  let over = false;

  async function flood(): Promise<void> {
    while (!over) {
      const call = { tool: 'write_result', input: { path: `results/flood-${sent++}.txt`, content: 'Text.\n' } };
      await flooding.post('/actions', flooder, call, { 'idempotency-key': randomUUID() });
    }
  }

  async function* sample(when: string): AsyncGenerator<Figure> {
    const [decisions, pages]: [number[], number[]] = [[], []];
    for (let count = 0; count < SAMPLES; count++) {
      decisions.push(await cycle(site));
      pages.push(await site.visit('/inbox'));
    }
    yield [`A reviewer’s approval ${when}, 95th percentile ms`, percentile(decisions, 0.95)];
    yield [`The inbox ${when}, 95th percentile ms`, percentile(pages, 0.95)];
  }

  await site.visit('/inbox');
  yield* sample('in peace');
  const lanes = Array.from({ length: FLOOD_AT_ONCE }, flood);
  await sleep(2_000);
  const [sentBefore, startedMs] = [sent, performance.now()];
  yield* sample('in the flood');
  yield ['The flood’s requests a second', ((sent - sentBefore) / (performance.now() - startedMs)) * 1000];
  over = true;
  await Promise.all(lanes).finally(flooding.close);
}
