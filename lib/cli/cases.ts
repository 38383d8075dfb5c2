import { Option, type Command } from 'commander';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { EXPECTED_OUTCOMES, type ExpectedOutcome } from '@/lib/kernel/eval';
import type { Result } from '@/lib/kernel/problem';
import { readCaseFiles } from './case-files';
import { valueOf } from './failure';
import { printable } from './print';
import { withCore } from './with-core';

async function call<T>(verb: (context: Context) => Promise<Result<T>>): Promise<T> {
  return valueOf(await withCore(verb));
}

export function addCaseCommands(program: Command): void {
  const cases = program.command('cases').description('keep the boundary cases that can hold a change back');
  cases
    .command('list')
    .description('print the name of each saved case')
    .action(async () => {
      for (const { name } of (await call((context) => verbs.listCases(context, {}))).items)
        console.log(printable(name));
    });
  cases
    .command('show <name>')
    .description('print a saved case as YAML')
    .action(
      async (name: string) =>
        void process.stdout.write((await call((context) => verbs.getCase(context, { name }))).yaml),
    );
  cases
    .command('add [path]')
    .description('save the cases of a file or a folder; by default, the shipped ones that try the workspace’s policy')
    .action(async (path?: string) => {
      const files = path === undefined ? undefined : readCaseFiles(path);
      const { names, changed } = await call((context) => verbs.saveCases(context, { files }));
      console.log(`Cases: ${changed} saved, ${names.length - changed} unchanged.`);
    });
  cases
    .command('add-action <id>')
    .description('save a past action as a case')
    .option('--name <name>', 'what to call it')
    .addOption(new Option('--outcome <outcome>', 'what it should meet, if not what it met').choices(EXPECTED_OUTCOMES))
    .action(async (actionId: string, options: { name?: string; outcome?: ExpectedOutcome }) => {
      const { names } = await call((context) => verbs.saveActionAsCase(context, { actionId, ...options }));
      console.log(`Saved as the case “${printable(names.join())}”.`);
    });
  cases
    .command('remove <name>')
    .description('remove a saved case')
    .requiredOption('--reason <text>', 'why, for the log')
    .action(async (name: string, { reason }: { reason: string }) => {
      await call((context) => verbs.removeCase(context, { name, reason }));
      console.log('Removed.');
    });
  cases
    .command('accept <run>')
    .description('let a change break the saved cases that it was held for')
    .requiredOption('--reason <text>', 'why, for the log')
    .action(async (runId: string, { reason }: { reason: string }) => {
      await call((context) => verbs.acceptChangedCases(context, { runId, reason }));
      console.log('Accepted. Make the change again, and it goes through.');
    });
}
