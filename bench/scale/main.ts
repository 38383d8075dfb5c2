// “npm run bench:scale”: how the commands, the pages and programs' calls keep up as the record grows.
import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { buildProduct } from '../support/build-product';
import { OUTPUT } from '../support/paths';
import { printMachine, runProgram } from '../support/program';
import { makeScratch } from '../support/scratch';
import { timeCalls } from './calls';
import { timeCommands } from './commands';
import { grow } from './grow';
import { timePages } from './pages';
import { printCosts, printRow } from './print';

const PARTS = ['commands', 'pages', 'calls'] as const;

interface Options {
  events: number[];
  only?: (typeof PARTS)[number];
  keep?: string;
  build: boolean;
}

function sizes(list: string): number[] {
  if (/^[1-9]\d*(,[1-9]\d*)*$/.test(list)) return list.split(',').map(Number);
  throw new InvalidArgumentError('Give whole numbers with commas between them, such as 10000,100000.');
}

async function run({ events, only, keep, build }: Options): Promise<void> {
  buildProduct(build);
  printMachine();
  const scratch = makeScratch(keep ?? OUTPUT);
  const parts = only ? [only] : PARTS;
  for (const size of events) {
    const installation = await grow(keep ?? scratch, size);
    console.log(`\n${installation.events} events, from ${installation.tickets} tickets`);
    if (only !== 'calls') printRow('', 'Wall ms', 'CPU ms', 'Peak MB');
    const outputs = join(scratch, 'outputs');
    mkdirSync(outputs);
    if (parts.includes('commands')) await printCosts(timeCommands(installation, outputs));
    rmSync(outputs, { recursive: true });
    if (parts.includes('pages')) await printCosts(timePages(installation));
    if (parts.includes('calls')) await timeCalls(installation);
  }
}

await runProgram(
  new Command('npm run bench:scale --')
    .description('Times commands, pages and calls on installations of several sizes. Work left undone is a failure.')
    .option('--events <sizes>', 'how many events each installation has', sizes, [100_000, 1_000_000])
    .addOption(new Option('--only <part>', 'time only these').choices(PARTS))
    .option('--keep <folder>', 'keep the installations here, for the next run', (folder: string) => resolve(folder))
    .option('--no-build', 'use the existing build even if the source is newer')
    .action(run),
);
