import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { contextFor } from '@/lib/access/context';
import { openCore } from '@/lib/countersign';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { LAB_LIMITS } from '@/lib/lab/limits';
import { rehearse, type Rehearsal } from '@/lib/lab/rehearse';
import { readEnvironment } from './environment';
import { startProgress } from './progress';

function parseLearners(value: string): number {
  if (/^[1-9]\d{0,3}$/.test(value) && Number(value) <= LAB_LIMITS.seats) return Number(value);
  throw new InvalidArgumentError(`A class has from 1 to ${LAB_LIMITS.seats} learners.`);
}

/** In a folder of its own inside the data folder, so that it tries the real disk and leaves the real record alone. */
async function rehearseApart(learners: number): Promise<Rehearsal> {
  const { dataDir } = readEnvironment();
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(join(dataDir, '.rehearsal-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  // A signal would otherwise skip that.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(1));
  const progress = startProgress();
  const core = await openCore({ dataDir: folder });
  try {
    return await rehearse(contextFor(core, COMMAND_LINE), learners, (done) => progress.show('learners', done));
  } finally {
    progress.end();
    await core.store.close();
  }
}

export function addLabCommands(program: Command): void {
  program
    .command('lab')
    .description('prepare a class; “serve --room” holds one')
    .command('rehearse')
    .description('take scripted learners through a whole class, and leave nothing behind')
    .option('--learners <number>', 'how many', parseLearners, 30)
    .option('--json', 'print the result as JSON')
    .action(async ({ learners, json }: { learners: number; json?: true }) => {
      const result = await rehearseApart(learners);
      if (result.passed < learners) process.exitCode = 1;
      if (json) return console.log(JSON.stringify(result));
      console.log(`${result.passed} of ${learners} scripted learners passed, in ${result.seconds} s.`);
      for (const { learner, detail } of result.failures) console.log(`- ${learner}: ${detail}`);
    });
}
