import { setTimeout as sleep } from 'node:timers/promises';
import { peakMbOf } from '../scale/cost';
import { cycle, type Figure, type Site } from './site';

const CYCLES_A_SECOND = 10;
const PAGE_EVERY_MS = 2_000;
const PAGES = [
  '/inbox',
  '/tickets',
  '/actions',
  '/sessions',
  '/register',
  '/log/events',
  '/insights',
  '/search?q=order',
];
const READINGS = 12;

/** Steady work through the API and the pages, with the server's resident memory read at even steps. */
export async function* soak(site: Site, minutes: number): AsyncGenerator<Figure> {
  let over = false;
  let cycles = 0;
  let visits = 0;
  async function every(ms: number, work: () => Promise<unknown>): Promise<void> {
    while (!over) await Promise.all([work(), sleep(ms)]);
  }
  const working = Promise.all([
    ...Array.from({ length: CYCLES_A_SECOND }, () => every(1_000, () => cycle(site).then(() => cycles++))),
    every(PAGE_EVERY_MS, () => site.visit(PAGES[visits++ % PAGES.length] ?? '')),
  ]);
  for (let reading = 1; reading <= READINGS; reading++) {
    await Promise.race([working, sleep((minutes * 60_000) / READINGS)]);
    yield [`Resident MB after ${((reading * minutes) / READINGS).toFixed(1)} minutes`, (await site.usage()).rss / 1e6];
  }
  over = true;
  await working;
  yield ['Peak resident MB', peakMbOf(await site.usage())];
  yield ['Cycles', cycles];
  yield ['Pages', visits];
}
