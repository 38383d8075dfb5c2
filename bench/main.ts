import { constants } from 'node:os';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Settings } from './benchmark';
import { measure } from './measure';
import { describeMachine, formatReport, type Report } from './report';
import { SCENARIOS } from './scenarios';
import { OUTPUT } from './support/paths';
import { makeScratch } from './support/scratch';

interface Options extends Settings {
  only?: string[];
  peer: boolean;
  dir?: string;
  json?: true;
}

function upTo(limit: number): (value: string) => number {
  return (value) => {
    if (/^[1-9]\d*$/.test(value) && Number(value) <= limit) return Number(value);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${limit}.`);
  };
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

// A signal would otherwise skip the exit handlers, which end the child processes and delete their data.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

await new Command('npm run bench --')
  .description('Times Countersign and its peer in turns. A missed goal is reported; work left undone is a failure.')
  .addOption(new Option('--only <scenarios...>', 'run only these').choices(SCENARIOS.map(({ name }) => name)))
  .option('--rounds <number>', 'measured rounds, after one to warm up', upTo(100), 5)
  .option('--cycles <number>', 'cycles in a round', upTo(100_000), 1000)
  .option('--seconds <number>', 'end a round early after this long', upTo(600), 20)
  .option('--no-peer', 'measure Countersign alone')
  .option('--no-build', 'serve the existing build even if the source is newer')
  .option('--profile <folder>', 'write CPU profiles of Countersign there', (folder: string) => resolve(folder))
  .option('--dir <folder>', 'keep the data under this folder, to measure its disk', (folder: string) => resolve(folder))
  .option('--json', 'print the report as JSON, with every round')
  .action(run)
  .parseAsync()
  .catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  });
