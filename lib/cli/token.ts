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
  token
    .command('list')
    .description('list the tokens that work: id, last characters, when made, role and name, with tabs between')
    .option('--json', 'print them as JSON')
    .action((options: { json?: true }) =>
      withCore(async (context) => {
        const tokens = valueOf(await verbs.listTokens(context, {}));
        if (options.json) return console.log(JSON.stringify(tokens, undefined, 2));
        if (tokens.length === 0) console.error('There are no tokens. Make one with “countersign token create”.');
        for (const { id, hint, createdAt, role, name } of tokens) {
          console.log([id, `…${hint}`, createdAt, role, name].join('\t'));
        }
      }),
    );
  token
    .command('revoke')
    .description('end a token, from its next request on')
    .argument('<id>', 'its id, from “token list”')
    .action((id: string) =>
      withCore(async (context) => {
        const { name } = valueOf(await verbs.revokeToken(context, { id }));
        console.log(`Token ${id} of ${name} is revoked.`);
      }),
    );
}
