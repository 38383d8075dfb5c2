import { percentile } from '../statistics';
import { cpuMsOf, peakMbOf, type Cost } from './cost';
import type { Installation } from './grow';
import { serveMeasured, untilQuiet, usageOf } from './measured';

/** The filters match the oldest row or none, which is the longest search. */
const PAGES = [
  '/inbox',
  '/tickets',
  '/tickets/BENCH-100000',
  '/actions',
  '/sessions',
  '/sessions?ticket=BENCH-100000',
  '/sessions?agent=admin',
  '/sessions?reviewer=admin',
  '/sessions?outcome=unknown',
  '/sessions?tool=read_ticket',
  '/replay',
  '/replay?find=BENCH-100000',
  '/register',
  '/search?q=BENCH-100000',
  '/search?q=order',
  '/search?q=bench',
  '/insights',
  '/policy',
  '/capabilities',
  '/rules',
  '/skills',
  '/evals',
  '/import',
  '/connect',
  '/connectors',
  '/notifications',
  '/people',
  '/log/events',
  '/log',
];

interface Plan {
  pages: string[];
  visits: number;
  figureOf(figures: number[]): number;
}

const USUAL: Plan = { pages: PAGES, visits: 20, figureOf: (figures) => percentile(figures, 0.95) };

/** Answers how long the page took, to its last byte. */
export async function visit(url: string, cookie: string): Promise<number> {
  const startedMs = performance.now();
  const response = await fetch(url, { headers: { cookie } });
  const html = await response.text();
  if (!response.ok || !html.includes('<h1') || response.url.includes('/sign-in'))
    throw new Error(`${url} answered ${response.status} at ${response.url}, and not with its page.`);
  return performance.now() - startedMs;
}

const WARM_UPS = 3;

/** Each page to its last byte: one figure from several visits, after a few to warm up. */
export async function* timePages({ dataDir, cookie }: Installation, plan = USUAL): AsyncGenerator<Cost> {
  const { server, url, startMs, stop } = await serveMeasured(dataDir);
  try {
    const started = await usageOf(server);
    yield { job: 'start to ready', wallMs: startMs, cpuMs: cpuMsOf(started), peakMb: peakMbOf(started) };
    for (const page of plan.pages) await visit(url + page, cookie);
    await untilQuiet(server);
    for (const page of plan.pages) {
      const [wall, cpu]: [number[], number[]] = [[], []];
      for (let count = -WARM_UPS; count < plan.visits; count++) {
        const before = await usageOf(server);
        const wallMs = await visit(url + page, cookie);
        if (count < 0) continue;
        wall.push(wallMs);
        cpu.push(cpuMsOf(await usageOf(server)) - cpuMsOf(before));
      }
      const peakMb = peakMbOf(await usageOf(server));
      yield { job: page, wallMs: plan.figureOf(wall), cpuMs: plan.figureOf(cpu), peakMb };
    }
  } finally {
    await stop();
  }
}
