// “npm run bench:inbox”: the inbox's views on the server, and its keys in a real browser, at full size and at a tenth.
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { Command, Option } from 'commander';
import { percentiles } from '../statistics';
import { buildProduct } from '../support/build-product';
import { bundle } from '../support/bundle';
import { OUTPUT } from '../support/paths';
import { startNode } from '../support/processes';
import { printMachine, runProgram } from '../support/program';
import { makeScratch } from '../support/scratch';
import { startServer } from '../support/server';
import { timeKeys } from './keys';
import { timeViews } from './views';

interface Options {
  only?: 'views' | 'keys';
  pending: number;
  keep?: string;
  build: boolean;
}

const ACTIONS_FOR_EACH_PENDING = 10;

/** Serves an installation with so many pending to `work`. One that an earlier run left in the folder is used again. */
async function served<T>(
  folder: string,
  pending: number,
  work: (url: string, cookie: string) => Promise<T>,
): Promise<T> {
  const dataDir = join(folder, `${pending}-pending`);
  const cookieFile = `${dataDir}.cookie`;
  if (!existsSync(cookieFile)) {
    const actions = pending * ACTIONS_FOR_EACH_PENDING;
    console.error(`Making an installation with ${pending} pending among ${actions} actions.`);
    rmSync(dataDir, { recursive: true, force: true });
    const child = startNode([await bundle('inbox/fill-worker'), dataDir, String(actions), String(pending)], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const [cookie, [status]] = await Promise.all([text(child.stdout as Readable), once(child, 'close')]);
    if (status !== 0) throw new Error(`Making the installation ended with status ${status}.`);
    writeFileSync(cookieFile, cookie.trim());
  }
  const server = await startServer(dataDir);
  return work(server.url, readFileSync(cookieFile, 'utf8')).finally(server.stop);
}

async function run({ only, pending, keep, build }: Options): Promise<void> {
  buildProduct(build);
  printMachine();
  const scratch = makeScratch(keep ?? OUTPUT);
  const folder = keep ?? scratch;
  if (only !== 'keys') {
    const [tenth, full] = [await served(folder, pending / 10, timeViews), await served(folder, pending, timeViews)];
    const rows = [...full].map(([address, times]) => {
      const [small, large] = [percentiles(tenth.get(address) ?? []), percentiles(times)];
      return [address, { ...large, 'median at a tenth': small['median ms'] }];
    });
    console.table(Object.fromEntries(rows));
  }
  if (only !== 'views') {
    const times = Object.entries(await served(folder, pending, timeKeys));
    console.table(Object.fromEntries(times.map(([name, each]) => [name, percentiles(each)])));
  }
}

await runProgram(
  new Command('npm run bench:inbox --')
    .description('Times the inbox with 10,000 pending among 100,000 actions.')
    .addOption(new Option('--only <part>', 'time only these').choices(['views', 'keys']))
    .option('--pending <count>', 'how many wait, among ten times as many actions', Number, 10_000)
    .option('--keep <folder>', 'keep the installations here, for the next run', (folder: string) => resolve(folder))
    .option('--no-build', 'use the existing build even if the source is newer')
    .action(run),
);
