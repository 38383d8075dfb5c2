import { summarise } from '../statistics';
import { awaitChild, stopNode } from '../support/processes';
import { printed } from '../support/server';
import { cpuMsOf, peakMbOf, type Cost } from './cost';
import type { Installation } from './grow';
import { startMeasured, usageOf } from './measured';

const START_LIMIT_MS = 120_000;

/** The filters match the oldest row or none, which is the longest search. */
const PAGES = [
  '/inbox',
  '/tickets',
  '/tickets/BENCH-100000',
  '/actions',
  '/sessions',
  '/sessions?ticket=BENCH-100000',
  '/sessions?reviewer=admin',
  '/sessions?outcome=unknown',
  '/sessions?tool=read_ticket',
  '/replay',
  '/replay?find=BENCH-100000',
  '/register',
  '/log/events',
  '/log',
];

interface Plan {
  pages: string[];
  visits: number;
  figureOf(figures: number[]): number;
}

const USUAL: Plan = { pages: PAGES, visits: 7, figureOf: (figures) => summarise(figures).median };

export async function visit(url: string, cookie: string): Promise<void> {
  const response = await fetch(url, { headers: { cookie } });
  const html = await response.text();
  if (!response.ok || !html.includes('<h1') || response.url.includes('/sign-in'))
    throw new Error(`${url} answered ${response.status} at ${response.url}, and not with its page.`);
}

/** Each page to its last byte: one figure from several visits, after one to warm up. */
export async function* timePages({ dataDir, cookie }: Installation, plan = USUAL): AsyncGenerator<Cost> {
  const server = startMeasured(dataDir, ['serve', '--port', '0', '--no-samples'], ['ignore', 'pipe', 'inherit', 'ipc']);
  try {
    const url = await awaitChild(server, 'The server', START_LIMIT_MS, printed(server, /ready at (\S+)\n/));
    for (const page of plan.pages) {
      const [wall, cpu]: [number[], number[]] = [[], []];
      // The log page ends with a whole verification, so once is enough.
      const [warmUps, visits] = page === '/log' ? [0, 1] : [1, plan.visits];
      for (let count = -warmUps; count < visits; count++) {
        const [before, startedAt] = [await usageOf(server), performance.now()];
        await visit(url + page, cookie);
        if (count < 0) continue;
        wall.push(performance.now() - startedAt);
        cpu.push(cpuMsOf(await usageOf(server)) - cpuMsOf(before));
      }
      const peakMb = peakMbOf(await usageOf(server));
      yield { job: page, wallMs: plan.figureOf(wall), cpuMs: plan.figureOf(cpu), peakMb };
    }
  } finally {
    await stopNode(server, () => server.kill('SIGTERM'));
  }
}
