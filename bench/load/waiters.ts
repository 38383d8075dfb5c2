import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMsOf } from '../scale/cost';
import { percentile } from '../statistics';
import type { Figure, Site } from './site';

const AGENTS = 1_000;
const IDLE_MS = 10_000;

interface Waiting {
  id: string;
  fingerprint: string;
}

/** A thousand agents wait at once, each on its own connection. They are then approved one after another. */
export async function* timeWaiters({ client, agent, reviewer, usage }: Site): AsyncGenerator<Figure> {
  const actions: Waiting[] = [];
  for (let index = 0; index < AGENTS; index++) {
    const call = { tool: 'write_result', input: { path: `results/waits-${index}.txt`, content: 'Text.\n' } };
    const key = { 'idempotency-key': randomUUID() };
    actions.push((await client.post<{ action: Waiting }>('/actions', agent, call, key)).action);
  }

  async function told({ id }: Waiting): Promise<number> {
    for (;;) {
      const { state } = await client.get<{ state: string }>(`/actions/${id}?wait=45`, agent);
      if (state === 'done') return performance.now();
      if (state !== 'pending') throw new Error(`A waiting agent was told “${state}”.`);
    }
  }
  const waits = actions.map(told);
  // The work that follows the log has to catch up first.
  await sleep(IDLE_MS);
  const before = await usage();
  await sleep(IDLE_MS);
  yield ['CPU while they wait, % of a core', ((cpuMsOf(await usage()) - cpuMsOf(before)) / IDLE_MS) * 100];

  const delays: number[] = [];
  for (const [index, { id, fingerprint }] of actions.entries()) {
    const sentMs = performance.now();
    await client.post(`/actions/${id}/decisions`, reviewer, { verdict: 'approve', fingerprint });
    delays.push(((await waits[index]) ?? NaN) - sentMs);
  }
  yield ['From sending the decision until its agent is told, median ms', percentile(delays, 0.5)];
  yield ['The same, slowest ms', Math.max(...delays)];
}
