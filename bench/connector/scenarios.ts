import type { Opener, Scenario } from '../benchmark';
import { buildProduct } from '../support/build-product';
import { createToken, startServer } from '../support/server';
import { startWorker } from '../support/worker';
import { setUpUpstream } from './upstream';
import type { Medians, Order, Way } from './worker';

const GOAL_MS = 3;

function opener(name: string, way: Way): Opener {
  return async (folder, { build, cycles, seconds, profile: profiles }) => {
    const profile = profiles === undefined ? undefined : { folder: profiles, name };
    setUpUpstream(folder);
    if (way !== 'core') buildProduct(build);
    const server = way === 'core' ? undefined : await startServer(folder, profile);
    const reach = server ? [server.url, await createToken(folder, 'agent')] : [];
    const worker = await startWorker('connector/worker', [folder, way, ...reach], server ? undefined : profile);
    return {
      async round() {
        const order: Order = { calls: cycles, limitMs: seconds * 1000 };
        const { directMs, throughMs } = await worker.ask<Medians>(order, order.limitMs);
        console.error(`${name}: ${directMs.toFixed(2)} ms directly, ${throughMs.toFixed(2)} ms through Countersign`);
        return throughMs - directMs;
      },
      close: () => worker.close().then(server?.stop),
    };
  };
}

const ROWS: [Way, string][] = [
  ['core', 'An auto call, in process'],
  ['api', 'An auto call, over the HTTP API'],
  ['mcp', 'An auto call, over /mcp'],
];

/** What Countersign adds to the median of a read that is made straight to its upstream. */
export const CONNECTOR_SCENARIOS: Scenario[] = ROWS.map(([way, title]) => ({
  name: `auto-${way}`,
  title,
  unit: 'ms added',
  countersign: opener(`auto-${way}`, way),
  goal: { atMost: GOAL_MS },
}));
