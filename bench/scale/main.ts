// “npm run bench:scale”: how the commands and the pages keep up as the record grows.
import { mkdirSync, rmSync } from 'node:fs';
import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { describeMachine } from '../report';
import { buildProduct } from '../support/build-product';
import { OUTPUT } from '../support/paths';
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
  const { processor, cores, platform, node, load } = describeMachine();
  console.log(`${processor}, ${cores} cores, ${platform}, Node ${node}, load ${load.toFixed(2)} at the start.`);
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

// A signal would otherwise skip the exit handlers, which end the child processes and delete their data.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

await new Command('npm run bench:scale --')
  .description('Times the commands and the pages on installations of several sizes. Work left undone is a failure.')
  .option('--events <sizes>', 'how many events each installation has', sizes, [10_000, 1_000_000])
  .addOption(new Option('--only <part>', 'time only these').choices(['commands', 'pages']))
  .option('--keep <folder>', 'keep the installations here, for the next run', (folder: string) => resolve(folder))
  .option('--no-build', 'use the existing build even if the source is newer')
  .action(run)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  });
