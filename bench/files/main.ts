// “npm run bench:files”: a large import beside a working reviewer, and then search over what it leaves.
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, Option } from 'commander';
import { grow } from '../scale/grow';
import { buildProduct } from '../support/build-product';
import { OUTPUT } from '../support/paths';
import { runProgram } from '../support/program';
import { makeScratch } from '../support/scratch';
import { FORMATS, type Format } from './file';
import { timeImports } from './import';
import { timeSearch } from './search';

interface Options {
  tickets: number;
  events: number;
  format: Format;
  keep?: string;
  build: boolean;
}

async function run({ tickets, events, format, keep, build }: Options): Promise<void> {
  buildProduct(build);
  const scratch = makeScratch(OUTPUT);
  const grown = await grow(keep ?? scratch, events);
  const installation = { ...grown, dataDir: join(scratch, 'imported') };
  cpSync(grown.dataDir, installation.dataDir, { recursive: true });
  console.log(`${grown.events} events from ${grown.tickets} tickets, before ${tickets} more are imported as ${format}`);
  await timeImports(installation, tickets, format);
  await timeSearch(installation);
}

await runProgram(
  new Command('npm run bench:files --')
    .description('Times an import through the page while a reviewer works, then the export, the index and search.')
    .option('--tickets <count>', 'how many tickets the file has', Number, 100_000)
    .option('--events <count>', 'how many events the installation has before that', Number, 5_000)
    .addOption(new Option('--format <format>', 'of the file').choices(FORMATS).default('csv'))
    .option('--keep <folder>', 'keep the installation here, for the next run', (folder: string) => resolve(folder))
    .option('--no-build', 'use the existing build even if the source is newer')
    .action(run),
);
