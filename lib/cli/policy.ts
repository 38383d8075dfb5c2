import type { Command } from 'commander';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { explain, Failure, valueOf } from './failure';
import { readText } from './files';
import { withCore } from './with-core';

async function readChecked(context: Context, file: string): Promise<string> {
  const yaml = readText(file, LIMITS.policyBytes);
  const { problems } = valueOf(await verbs.checkPolicy(context, { yaml }));
  if (problems.length > 0)
    throw new Failure(problems.map(({ line, problem }) => `${file}, line ${line}: ${explain(problem)}`).join('\n'));
  return yaml;
}

async function apply(context: Context, file: string): Promise<void> {
  const { version, changed, staleActions } = valueOf(
    await verbs.applyPolicy(context, { yaml: await readChecked(context, file) }),
  );
  if (!changed) return console.log(`That is already the policy (version ${version}).`);
  console.log(
    `Applied as version ${version}.${staleActions > 0 ? ` Waiting actions that went stale: ${staleActions}.` : ''}`,
  );
}

export function addPolicyCommands(program: Command): void {
  const policy = program.command('policy').description('read or change what agents may do');
  policy
    .command('show')
    .description('print the policy as YAML')
    .action(() =>
      withCore(async (context) => void process.stdout.write(valueOf(await verbs.getPolicy(context, {})).yaml)),
    );
  policy
    .command('check <file>')
    .description('list what is wrong with a policy file, and change nothing')
    .action((file: string) =>
      withCore((context) => readChecked(context, file).then(() => console.log(`${file} is a valid policy.`))),
    );
  policy
    .command('apply <file>')
    .description('make a file the policy')
    .action((file: string) => withCore((context) => apply(context, file)));
}
