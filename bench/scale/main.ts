// “npm run bench:scale”: how the commands and the pages keep up as the record grows.
import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { buildProduct } from '../support/build-product';
import { OUTPUT } from '../support/paths';
import { printMachine, runProgram } from '../support/program';
import { makeScratch } from '../support/scratch';
import { timeCommands } from './commands';
import { grow } from './grow';
import { timePages } from './pages';
import { printCosts, printRow } from './print';

interface Options {
  events: number[];
  only?: 'commands' | 'pages';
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
  for (const size of events) {
    const installation = await grow(keep ?? scratch, size);
    console.log(`\n${installation.events} events, from ${installation.tickets} tickets`);
    printRow('', 'Wall ms', 'CPU ms', 'Peak MB');
    const outputs = join(scratch, 'outputs');
    mkdirSync(outputs);
    if (only !== 'pages') await printCosts(timeCommands(installation, outputs));
    rmSync(outputs, { recursive: true });
    if (only !== 'commands') await printCosts(timePages(installation));
  }
}

await runProgram(
  new Command('npm run bench:scale --')
    .description('Times the commands and the pages on installations of several sizes. Work left undone is a failure.')
    .option('--events <sizes>', 'how many events each installation has', sizes, [100_000, 1_000_000])
    .addOption(new Option('--only <part>', 'time only these').choices(['commands', 'pages']))
    .option('--keep <folder>', 'keep the installations here, for the next run', (folder: string) => resolve(folder))
    .option('--no-build', 'use the existing build even if the source is newer')
    .action(run),
);
