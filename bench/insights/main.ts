// “npm run bench:insights”: what the tallies cost to keep, and how quickly the page is served from them.
import { join, resolve } from 'node:path';
import { Command } from 'commander';
import { openCore } from '@/lib/countersign';
import { countAll } from '@/lib/insights/follow';
import { PERIOD_NAMES } from '@/lib/kernel/insights';
import { grow, type Installation } from '../scale/grow';
import { cpuMsOf } from '../scale/cost';
import { printCosts, printRow } from '../scale/print';
import { timePages } from '../scale/pages';
import { percentile } from '../statistics';
import { buildProduct } from '../support/build-product';
import { OUTPUT } from '../support/paths';
import { runProgram } from '../support/program';
import { makeScratch } from '../support/scratch';

/** Enough that the first few, which run before the code is compiled, do not make the percentile. */
const VISITS = 150;

/** From an empty start, as after an upgrade. A running server does the same work, a little every half minute. */
async function timeCounting({ dataDir, tickets }: Installation): Promise<void> {
  const core = await openCore({ dataDir });
  await core.store.write('default', async ({ db, t }) => {
    for (const table of [t.tallies, t.queueHours, t.tallyPositions]) await db.delete(table);
  });
  const [startedAt, before] = [performance.now(), cpuMsOf(process.resourceUsage())];
  await countAll(core);
  const [wallMs, cpuMs] = [performance.now() - startedAt, cpuMsOf(process.resourceUsage()) - before];
  await core.store.close();
  const each = (cpuMs / tickets).toFixed(2);
  console.log(`Counting the whole log took ${(wallMs / 1000).toFixed(1)} s, and ${each} ms of CPU for each ticket.`);
}

async function run({ events, keep, build }: { events: number; keep?: string; build: boolean }): Promise<void> {
  buildProduct(build);
  const installation = await grow(join(keep ?? makeScratch(OUTPUT), 'insights'), events, 'insights/history-worker');
  console.log(`${installation.events} events over 90 days, from ${installation.tickets} tickets`);
  await timeCounting(installation);
  printRow('95th percentile', 'Wall ms', 'CPU ms', 'Peak MB');
  const pages = PERIOD_NAMES.map((period) => `/insights?period=${period}`);
  await printCosts(timePages(installation, { pages, visits: VISITS, figureOf: (all) => percentile(all, 0.95) }));
}

await runProgram(
  new Command('npm run bench:insights --')
    .description('Times the insights on 90 days of mixed work.')
    .option('--events <count>', 'how many events the installation has', Number, 100_000)
    .option('--keep <folder>', 'keep the installation here, for the next run', (folder: string) => resolve(folder))
    .option('--no-build', 'use the existing build even if the source is newer')
    .action(run),
);
