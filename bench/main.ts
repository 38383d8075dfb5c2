import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import type { Settings } from './benchmark';
import { measure } from './measure';
import { describeMachine, formatReport, type Report } from './report';
import { SCENARIOS } from './scenarios';
import { OUTPUT } from './support/paths';
import { runProgram, upTo } from './support/program';
import { makeScratch } from './support/scratch';

interface Options extends Settings {
  only?: string[];
  peer: boolean;
  dir?: string;
  json?: true;
}

async function run(options: Options): Promise<void> {
  const { rounds, cycles, seconds, only } = options;
  const report: Report = { machine: describeMachine(), rounds, cycles, seconds, scenarios: [] };
  const scratch = makeScratch(options.dir ?? OUTPUT);
  for (const scenario of SCENARIOS) {
    if (!only || only.includes(scenario.name)) report.scenarios.push(await measure(scenario, scratch, options));
  }
  console.log(options.json ? JSON.stringify(report, undefined, 2) : formatReport(report));
}

await runProgram(
  new Command('npm run bench --')
    .description('Times Countersign and its peer in turns. A missed goal is reported; work left undone is a failure.')
    .addOption(new Option('--only <scenarios...>', 'run only these').choices(SCENARIOS.map(({ name }) => name)))
    .option('--rounds <number>', 'measured rounds, after one to warm up', upTo(100), 5)
    .option('--cycles <number>', 'cycles in a round', upTo(100_000), 1000)
    .option('--seconds <number>', 'end a round early after this long', upTo(600), 20)
    .option('--no-peer', 'measure Countersign alone')
    .option('--no-build', 'serve the existing build even if the source is newer')
    .option('--profile <folder>', 'write CPU profiles of Countersign there', (folder: string) => resolve(folder))
    .option('--dir <folder>', 'keep the data under this folder, to measure its disk', (folder: string) =>
      resolve(folder),
    )
    .option('--postgres <url>', 'run the cycles over HTTP in a new database on this server, and drop it afterwards')
    .option('--json', 'print the report as JSON, with every round')
    .action(run),
);
