import type { Command } from 'commander';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import type { PolicyProblem } from '@/lib/policy/check';
import type { Forecast } from '@/lib/views/forecast/forecast';
import { printTrial } from './eval-report';
import { explain, Failure, valueOf } from './failure';
import { readText } from './files';
import { addManifestCommand } from './manifest';
import { printable } from './print';
import { withCore } from './with-core';

const SHOWN_SOURCES = 3;

function atLine(file: string, { line, problem }: PolicyProblem, kind = ''): string {
  return printable(`${file}, line ${line}: ${kind}${explain(problem)}`);
}

async function readChecked(context: Context, file: string): Promise<{ yaml: string; warnings: PolicyProblem[] }> {
  const yaml = readText(file, LIMITS.policyBytes);
  const { problems, warnings } = valueOf(await verbs.lintPolicy(context, { yaml }));
  if (problems.length > 0) throw new Failure(problems.map((problem) => atLine(file, problem)).join('\n'));
  return { yaml, warnings };
}

function* describeForecast({ requests, days, present, draft, sources, unseen, stale }: Forecast): Generator<string> {
  if (requests === 0) return;
  const daily = (count: number): string => (count / days).toLocaleString('en', { maximumFractionDigits: 1 });
  yield `Past requests replayed: ${requests}. A day, now and with this file:`;
  for (const [fate, words] of Object.entries({ card: 'cards', stop: 'stops', auto: 'unasked', refused: 'refused' }))
    yield `  ${words}: ${daily(present[fate as 'card'])} → ${daily(draft[fate as 'card'])}`;
  for (const { line, tool, name, count } of sources.filter(({ fate }) => fate !== 'refused').slice(0, SHOWN_SOURCES))
    yield `Line ${line} brings ${daily(count)} a day to a person: ${tool}${name ? `, ${name}` : ''}`;
  yield `Rejected by a person, and would now pass unseen: ${unseen.count}`;
  for (const { link, agent, tool, target = '', reviewer = 'a person', reason = 'closed' } of unseen.items)
    yield `  ${Object.values(link).join()} ${agent}: ${tool} ${target} (${reviewer}: ${reason})`;
  if (stale > 0) yield `Waiting actions that would go stale: ${stale}`;
}

async function check(context: Context, file: string, strict: boolean): Promise<void> {
  const { yaml, warnings: found } = await readChecked(context, file);
  const forecast = valueOf(await verbs.forecastPolicy(context, { yaml }));
  const warnings = [...found, ...forecast.warnings].sort((a, b) => a.line - b.line);
  console.log(`${file} is a valid policy.`);
  for (const warning of warnings) console.log(atLine(file, warning, 'warning: '));
  for (const line of describeForecast(forecast)) console.log(printable(line));
  if (strict && warnings.length + forecast.unseen.count > 0)
    throw new Failure('With --strict, a warning or a rejected request that would pass unseen fails the check.');
}

async function apply(context: Context, file: string): Promise<void> {
  const { yaml, warnings } = await readChecked(context, file);
  for (const warning of warnings) console.error(atLine(file, warning, 'warning: '));
  const { version, changed, staleActions, trial } = valueOf(await verbs.applyPolicy(context, { yaml }));
  if (!changed) return console.log(`That is already the policy (version ${version}).`);
  console.log(
    `Applied as version ${version}.${staleActions > 0 ? ` Waiting actions that went stale: ${staleActions}.` : ''}`,
  );
  printTrial(trial);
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
    .description('list a policy file’s mistakes and warnings, replay past requests against it, and change nothing')
    .option('--strict', 'also fail on a warning, or if a rejected request would pass unseen')
    .action((file: string, { strict = false }: { strict?: boolean }) =>
      withCore((context) => check(context, file, strict)),
    );
  policy
    .command('apply <file>')
    .description('make a file the policy')
    .action((file: string) => withCore((context) => apply(context, file)));
  addManifestCommand(policy);
}
