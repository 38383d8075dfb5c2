import { writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { junitOf } from '@/lib/evals/junit';
import { isCaseFile } from '@/lib/evals/read-cases';
import type { Context } from '@/lib/kernel/context';
import { CASE_AGENTS, type CaseAgent } from '@/lib/kernel/eval';
import { LIMITS } from '@/lib/kernel/limits';
import { describeFinding } from '@/lib/kernel/phrase';
import type { Result } from '@/lib/kernel/problem';
import { SOURCES, type Source } from '@/lib/kernel/ticket';
import { isFolder, readCaseFiles } from './case-files';
import { readModel } from './environment';
import { printAccuracy, printSuite } from './eval-report';
import { Failure, valueOf } from './failure';
import { readBytes, readText } from './files';
import { startProgress } from './progress';
import { withCore } from './with-core';

interface EvalOptions {
  json?: true;
  model?: string | true;
  saved?: true;
  agent?: CaseAgent;
  policy?: string;
  againstPolicy?: string | true;
  againstModel?: string;
  junit?: string;
  label?: string;
  source?: Source;
  encoding?: string;
  sheet?: string;
}

const FOR_CASES = ['saved', 'agent', 'policy', 'againstPolicy', 'againstModel', 'junit'] as const;
const FOR_TICKETS = ['label', 'source', 'encoding', 'sheet'] as const;

function refuseOptions(options: EvalOptions, names: readonly (keyof EvalOptions)[], why: string): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given) throw new Failure(`--${given.replace(/[A-Z]/, (letter) => `-${letter.toLowerCase()}`)} ${why}`, 2);
}

/** No model is opened, and none is paid for, unless the command asks for one. */
async function evaluate<T>(
  what: string,
  options: EvalOptions,
  work: (context: Context) => Promise<Result<T>>,
): Promise<T> {
  const { model, agent, againstModel } = options;
  const progress = startProgress();
  const onProgress: Context['onProgress'] = (done) => progress.show(what, done.progress);
  const settings = model || againstModel || agent === 'model' ? readModel(model) : undefined;
  return valueOf(await withCore((context) => work({ ...context, onProgress }), settings).finally(progress.end));
}

function policyIn(file: string | true | undefined): { name: string; yaml: string } | undefined {
  return typeof file === 'string' ? { name: file, yaml: readText(file, LIMITS.policyBytes) } : undefined;
}

async function runCases(path: string | undefined, options: EvalOptions): Promise<void> {
  refuseOptions(options, FOR_TICKETS, 'is for a labelled ticket file, and not for cases.');
  if (path !== undefined) refuseOptions(options, ['saved'], 'runs the workspace’s cases, so name no file with it.');
  const { agent, againstPolicy, againstModel, junit } = options;
  const model = Boolean(options.model ?? againstModel);
  const variant = { agent, model, policy: policyIn(options.policy) };
  const against = (againstPolicy ?? againstModel) && {
    agent,
    model: againstModel ?? model,
    policy: againstPolicy ? policyIn(againstPolicy) : variant.policy,
  };
  const cases = path !== undefined ? readCaseFiles(path) : options.saved ? 'saved' : 'shipped';
  const report = await evaluate('cases', options, (context) =>
    verbs.runEval(context, { ...variant, cases, against: against || undefined }),
  );

  const described = report.cases.map((each) => ({ ...each, faults: each.faults.map(describeFinding) }));
  if (options.json) console.log(JSON.stringify({ ...report, cases: described }, null, 2));
  else printSuite(report);
  if (junit) writeFileSync(junit, junitOf(report));
  if (report.failed > 0) process.exitCode = 1;
}

async function measure(path: string, options: EvalOptions): Promise<void> {
  refuseOptions(
    options,
    FOR_CASES,
    `is for cases, which are in .yaml files. ${path} is taken for a labelled ticket file.`,
  );
  const { label, source, encoding, sheet } = options;
  const input = { bytes: readBytes(path, LIMITS.importBytes), file: basename(path), label, source, encoding, sheet };
  const report = await evaluate('tickets', options, (context) =>
    verbs.measureAccuracy(context, { ...input, model: Boolean(options.model) }),
  );
  if (options.json) console.log(JSON.stringify({ ...report, passed: report.right, failed: report.wrong }, null, 2));
  else printAccuracy(report);
}

export function addEvalCommand(program: Command): void {
  program
    .command('eval [path]')
    .description('run boundary cases, the shipped ones by default; or measure the skill on a labelled ticket file')
    .option('--json', 'print the result as JSON')
    .option('--model [name]', 'use the model that COUNTERSIGN_MODEL names, or another at its endpoint')
    .optionsGroup('For cases:')
    .option('--saved', 'run the cases that the workspace has saved')
    .addOption(
      new Option('--agent <agent>', 'who does the tasks: careful, unless --model is given').choices(CASE_AGENTS),
    )
    .option('--policy <file>', 'try this policy in place of the workspace’s')
    .option('--against-policy [file]', 'compare with this policy, or with the workspace’s')
    .option('--against-model <name>', 'compare with this model')
    .option('--junit <file>', 'also write the results as JUnit XML')
    .optionsGroup('For a labelled ticket file:')
    .option('--label <column>', 'the column that holds the right category')
    .addOption(new Option('--source <source>', 'the source marker for rows that have none').choices(SOURCES))
    .option('--encoding <name>', 'the file’s encoding, where it cannot be told')
    .option('--sheet <name>', 'the sheet that holds the tickets')
    .action((path: string | undefined, options: EvalOptions) =>
      path === undefined || isCaseFile(path) || isFolder(path) ? runCases(path, options) : measure(path, options),
    );
}
