import { resolve } from 'node:path';
import type { Command } from 'commander';
import { registerCsv } from '@/lib/audit/register-csv';
import { witness } from '@/lib/audit/witness';
import { usualWitness } from '@/lib/audit/witness-repository';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { english } from '@/lib/kernel/phrase';
import { Failure, valueOf } from './failure';
import { printAll } from './print';
import { withCore } from './with-core';

async function witnessHead(context: Context, named: string | undefined, options: { push: boolean }): Promise<void> {
  const folder = named ?? usualWitness(context.dataDir);
  if (folder === undefined)
    throw new Failure(
      'No witness has been named yet. Give the folder of a git repository outside the data folder: countersign witness FOLDER',
      2,
    );
  const { checkpoint, commit } = valueOf(await witness(context, resolve(folder), options));
  console.log(
    commit
      ? `Witnessed event ${checkpoint.seq} in commit ${commit}.`
      : `Event ${checkpoint.seq} is the latest, and is already witnessed.`,
  );
}

export function addLogCommands(program: Command): void {
  const log = program.command('log').description('read the log');
  log
    .command('export')
    .description('print the log as JSON Lines')
    .action(() => withCore(async (context) => printAll(valueOf(await verbs.exportLog(context, {})))));
  log
    .command('checkpoint')
    .description('print a signed checkpoint of the log’s head')
    .action(() =>
      withCore(async (context) => console.log(JSON.stringify(valueOf(await verbs.getCheckpoint(context, {}))))),
    );
  program
    .command('witness [folder]')
    .description('commit a checkpoint to a git repository, which “verify” then uses; the folder is remembered')
    .option('--push', 'push the commit to the repository’s remote', false)
    .action((folder: string | undefined, options: { push: boolean }) =>
      withCore((context) => witnessHead(context, folder, options)),
    );
  program
    .command('register')
    .description('print the action register as CSV')
    .option('--template', 'print only its headings', false)
    .action(({ template }: { template: boolean }) =>
      withCore(async (context) =>
        printAll(
          registerCsv(template ? [] : valueOf(await verbs.exportRegister(context, {})), (key, values) =>
            english(`register.${key}`, values),
          ),
        ),
      ),
    );
}
