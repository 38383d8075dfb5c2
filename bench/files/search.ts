import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { openCore, verbs } from '@/lib/countersign';
import { COMMAND_LINE, DEFAULT_WORKSPACE } from '@/lib/kernel/context';
import { catchUp } from '@/lib/search/catch-up';
import { cpuMsOf } from '../scale/cost';
import type { Installation } from '../scale/grow';
import { timePages } from '../scale/pages';
import { printCosts, printRow } from '../scale/print';
import { percentile } from '../statistics';

const VISITS = 20;

/** Common and rare words, the oldest key, and starts that fit tens of thousands of words. */
const FOUND = [
  'charged twice',
  '发票',
  '订',
  '闪退 重新启动',
  'BENCH-100000',
  'SUP-1',
  'bench',
  '100',
  'cus',
  'write_result',
];
/** Two common words that never meet, which is the longest search. */
const NOT_FOUND = ['parcel 订单', 'nowhere'];

export async function timeSearch(installation: Installation): Promise<void> {
  const core = await openCore({ dataDir: installation.dataDir });
  await core.store.write(DEFAULT_WORKSPACE, async ({ db, t }) => {
    for (const table of [t.searchEntries, t.searchPositions]) await db.delete(table);
  });
  const [startedAt, before] = [performance.now(), cpuMsOf(process.resourceUsage())];
  const { events } = await catchUp(core.store, DEFAULT_WORKSPACE, () => true);
  const [wall, cpu] = [performance.now() - startedAt, cpuMsOf(process.resourceUsage()) - before].map(Math.round);
  console.log(`\nIndexing all ${events} events took ${wall} ms, and ${cpu} ms of CPU.`);
  for (const words of [...FOUND, ...NOT_FOUND]) {
    const { ticket, action } = valueOf(await verbs.findAnything(contextFor(core, COMMAND_LINE), { words }));
    if (ticket.items.length + action.items.length > 0 !== FOUND.includes(words))
      throw new Error(`The search for “${words}” gave the wrong answer.`);
  }
  await core.store.close();

  const queries = [...FOUND, ...NOT_FOUND].map((words) => `/search?q=${words}`);
  printRow('95th percentile', 'Wall ms', 'CPU ms', 'Peak MB');
  const plan = {
    pages: [...queries, '/tickets', '/rules'],
    visits: VISITS,
    figureOf: (all: number[]) => percentile(all, 0.95),
  };
  await printCosts(timePages(installation, plan));
}
