import { Option, type Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { ROLES, type Role } from '@/lib/kernel/roles';
import { valueOf } from './failure';
import { withCore } from './with-core';

export function addTokenCommands(program: Command): void {
  const token = program.command('token').description('manage bearer tokens');
  token
    .command('create')
    .description('print a new token, and create its actor if the name is new')
    .addOption(new Option('--role <role>', 'what the holder may do').choices(ROLES).makeOptionMandatory())
    .requiredOption('--name <name>', 'the person or agent that it acts as')
    .action((options: { role: Role; name: string }) =>
      withCore(async (context) => console.log(valueOf(await verbs.createToken(context, options)).token)),
    );
}
