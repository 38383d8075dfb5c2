import { percentile } from '../statistics';
import { openCallers } from './callers';
import { LARGE, runErrands, SMALL } from './errands';
import type { Installation } from './grow';
import { serveMeasured, untilQuiet } from './measured';
import { printRow } from './print';

const WARM_UPS = 3;
const TURNS = 20;

/** Prints how long each call takes its caller, with small input and with the largest. It adds to the installation. */
export async function timeCalls({ dataDir }: Installation): Promise<void> {
  const { server, url, stop } = await serveMeasured(dataDir);
  const times = new Map<string, number[][]>();
  try {
    const callers = await openCallers(url, dataDir);
    await untilQuiet(server);
    for (const [column, sizes] of [SMALL, LARGE].entries()) {
      for (let turn = -WARM_UPS; turn < TURNS; turn++) {
        await runErrands(callers, sizes, async (job, work) => {
          const startedMs = performance.now();
          const answer = await work();
          if (!times.has(job)) times.set(job, [[], []]);
          if (turn >= 0) times.get(job)?.[column]?.push(performance.now() - startedMs);
          return answer;
        });
      }
    }
    await callers.close();
  } finally {
    await stop();
  }
  printRow('Milliseconds', 'Small', '95th', 'Large', '95th');
  for (const [job, columns] of times)
    printRow(job, ...columns.flatMap((all) => [0.5, 0.95].map((share) => percentile(all, share).toFixed(1))));
}
