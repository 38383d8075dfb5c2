// “npm run bench:load”: the built server under many waiting agents, under a flood, and over time.
import { Command, Option } from 'commander';
import { buildProduct } from '../support/build-product';
import { printMachine, runProgram, upTo } from '../support/program';
import { OUTPUT } from '../support/paths';
import { makeScratch } from '../support/scratch';
import { timeFlood } from './flood';
import { openSite, type Figure, type Site } from './site';
import { soak } from './soak';
import { timeWaiters } from './waiters';

const PARTS: Record<string, (site: Site, minutes: number) => AsyncIterable<Figure>> = {
  waiters: timeWaiters,
  flood: timeFlood,
  soak,
};

async function run({ only, minutes, build }: { only?: string[]; minutes: number; build: boolean }): Promise<void> {
  buildProduct(build);
  printMachine();
  for (const [name, part] of Object.entries(PARTS)) {
    if (only && !only.includes(name)) continue;
    const site = await openSite(makeScratch(OUTPUT));
    console.log(`\n${name}, on a server that was ready after ${Math.round(site.startMs)} ms`);
    for await (const [what, value] of part(site, minutes)) console.log(what.padEnd(64) + value.toFixed(1).padStart(10));
    await site.close();
  }
}

await runProgram(
  new Command('npm run bench:load --')
    .description('Times the built server under load. Work left undone is a failure.')
    .addOption(new Option('--only <parts...>', 'run only these').choices(Object.keys(PARTS)))
    .option('--minutes <number>', 'how long the soak lasts', upTo(24 * 60), 60)
    .option('--no-build', 'use the existing build even if the source is newer')
    .action(run),
);
