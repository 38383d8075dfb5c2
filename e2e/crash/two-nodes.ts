import { setTimeout as sleep } from 'node:timers/promises';
import { aftermath } from './aftermath';
import { createClient } from './client';
import { createLoad } from './load';
import { seeded } from './random';
import { killSoon } from './under-load';

const CLIENTS_PER_NODE = 3;
/** Every third blow falls on the database. One outage in the run is longer than a lease. */
const OUTAGES_MS = [0, 10_000, 0, 1_000];

/** Two nodes under load, while first one is killed, then the other, and then PostgreSQL. */
export async function killEitherNode(
  installation,
  cluster,
  { kills, seed, limitMs = Infinity, onKill = (_count) => {} },
) {
  const client = createClient(installation.tokens);
  const load = createLoad(client);
  const deadline = Date.now() + limitMs;
  const clients = [];
  let killed = 0;
  let restarts = 0;

  async function startNode() {
    const node = await installation.start();
    for (let index = 0; index < CLIENTS_PER_NODE; index++)
      clients.push(load.work(node, seeded(`${seed} ${clients.length}`), () => Math.floor(killed / 2)));
    return node;
  }

  const nodes = await Promise.all([startNode(), startNode()]);
  while (killed < kills && Date.now() < deadline) {
    const index = killed % 2;
    await killSoon(nodes[index], seeded(`${seed} kill ${killed}`));
    nodes[index] = await startNode();
    onKill(++killed);
    if (index === 0) continue;
    await nodes[index].order('countSteps', { count: 20 });
    await cluster.stop(restarts % 3 === 2 ? 'fast' : 'immediate');
    await sleep(OUTAGES_MS[restarts++] ?? 0);
    await cluster.start();
    // Both must take up their work again by themselves.
    await Promise.all(nodes.map((node) => node.order('countSteps', { count: 20 })));
  }
  await installation.stop();
  await Promise.all(clients);

  const { violations, ...summary } = await aftermath(installation, client, load.unanswered);
  const whileAway = client.ledger.filter(({ status }) => status === 503).length;
  return { seed, kills: killed, databaseRestarts: restarts, unavailableAnswers: whileAway, ...summary, violations };
}
