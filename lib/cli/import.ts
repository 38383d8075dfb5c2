import { basename } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { verbs } from '@/lib/countersign';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { describeFinding } from '@/lib/kernel/phrase';
import { FIELDS, RISKS, SOURCES, type Field, type Risk, type Source } from '@/lib/kernel/ticket';
import type { ImportReport } from '@/lib/workflow/import-tickets';
import type { RunTally } from '@/lib/workflow/run-all';
import { readModel } from './environment';
import { explain, Failure, valueOf } from './failure';
import { readBytes } from './files';
import { printable } from './print';
import { startProgress } from './progress';
import { withCore } from './with-core';

interface ImportOptions {
  source?: Source;
  risk?: Risk;
  encoding?: string;
  sheet?: string;
  column?: Partial<Record<Field, string>>;
  riskWord?: Record<string, Risk>;
  run: boolean;
  dryRun: boolean;
  json: boolean;
}

function addColumn(pair: string, earlier: ImportOptions['column']): ImportOptions['column'] {
  const field = FIELDS.find((each) => pair.startsWith(`${each}=`));
  if (field) return { ...earlier, [field]: pair.slice(field.length + 1) };
  throw new InvalidArgumentError(`Write it as description=NAME. The fields are ${FIELDS.join(', ')}.`);
}

function addRiskWord(pair: string, earlier: ImportOptions['riskWord']): ImportOptions['riskWord'] {
  const risk = RISKS.find((each) => pair.endsWith(`=${each}`));
  if (risk) return { ...earlier, [pair.slice(0, -risk.length - 1)]: risk };
  throw new InvalidArgumentError(`Write it as WORD=high. The levels are ${RISKS.join(', ')}.`);
}

function warn({ tickets, masked, repeats, sheets, sheet, columns }: ImportReport): void {
  const used = Object.entries(columns).map(([field, name]) => `${field} from “${name}”`);
  console.error(printable(`Columns: ${used.join(', ')}.`));
  const others = sheets.filter((name) => name !== sheet);
  if (others.length > 0) console.error(printable(`Read “${sheet}”, and not “${others.join('”, “')}”. See --sheet.`));
  for (const { row, kinds } of masked)
    console.error(`Row ${row}: ${describeFinding({ id: 'secrets.masked', values: { kinds: kinds.join(', ') } })}`);
  if (repeats.length > 0)
    console.error(`Rows with the text of an earlier row: ${repeats.length}. Each is a ticket of its own.`);
  for (const field of ['source', 'risk'] as const) {
    const count = tickets.filter((ticket) => !ticket[field]).length;
    if (count > 0)
      console.error(
        `Tickets with no ${field}: ${count}. Each will stop when it is run. Import again with --${field} to fill it in.`,
      );
  }
}

function print(report: ImportReport, { dryRun, json }: ImportOptions, ran?: RunTally): void {
  const { counts, tickets, masked } = report;
  const problems = report.problems.map(({ row, problem }) => ({ row, detail: explain(problem) }));
  const refused = ran?.refused.map(({ key, problem }) => ({ key, detail: explain(problem) })) ?? [];
  warn(report);
  const runs = ran && { ...ran.outcomes, refused };
  if (json) return console.log(JSON.stringify(dryRun ? { tickets, problems } : { ...counts, masked, problems, runs }));
  for (const { row, detail } of problems) console.error(`Row ${row}: ${printable(detail)}`);
  for (const { key, detail } of refused) console.error(printable(`${key}: ${detail}`));
  const summary = `${counts.created} new, ${counts.updated} changed, ${counts.unchanged} unchanged, ${problems.length} with a problem`;
  console.log(dryRun ? `Nothing was stored. The file's tickets: ${summary}.` : `Tickets: ${summary}.`);
  if (runs)
    console.log(
      `Runs: ${runs.approval_required} to review, ${runs.stopped} stopped, ${runs.done} written, ${refused.length} refused.`,
    );
}

/** Runs those of the file's tickets that have not been run. A refusal of them all ends the command. */
async function runFile(context: Context, file: string): Promise<RunTally> {
  const progress = startProgress('Ran');
  const sum: RunTally = {
    outcomes: { approval_required: 0, stopped: 0, done: 0, not_done: 0 },
    refused: [],
    nextCursor: null,
  };
  do {
    const ran = await verbs.runNewTickets(context, { file, cursor: sum.nextCursor ?? undefined });
    if (!ran.ok) throw new Failure(`The tickets were imported, but not all were run. ${explain(ran.problem)}`);
    const { outcomes, refused, nextCursor, modelFailed } = ran.value;
    if (modelFailed)
      throw new Failure(
        'The tickets were imported, but the model failed. See its stop in the inbox, then run this again.',
      );
    for (const outcome of Object.keys(outcomes) as (keyof typeof outcomes)[])
      sum.outcomes[outcome] += outcomes[outcome];
    sum.refused.push(...refused);
    sum.nextCursor = nextCursor;
    progress.show('tickets', sum.outcomes.approval_required + sum.outcomes.stopped + sum.outcomes.done);
  } while (sum.nextCursor);
  progress.end();
  return sum;
}

async function importFile(file: string, options: ImportOptions): Promise<void> {
  const { source, risk, encoding, sheet, column: columns, riskWord: riskWords, run, dryRun } = options;
  const model = run ? readModel() : undefined;
  const bytes = readBytes(file, LIMITS.importBytes);
  const input = { bytes, name: basename(file), source, risk, encoding, sheet, columns, riskWords, dryRun };

  await withCore(async (context) => {
    const progress = startProgress(dryRun ? 'Checked' : 'Imported');
    const onProgress: Context['onProgress'] = (now) => progress.show('rows', now.progress);
    const report = valueOf(await verbs.importTickets({ ...context, onProgress }, input).finally(progress.end));
    const ran = run ? await runFile(context, report.name) : undefined;
    print(report, options, ran);
    if (report.problems.length > 0 || ran?.refused.length) process.exitCode = 1;
  }, model);
}

export function addImportCommand(program: Command): void {
  program
    .command('import <file>')
    .description('import tickets from a CSV, TSV, xlsx, JSON or JSON Lines file')
    .addOption(new Option('--source <source>', 'the source marker for rows that have none').choices(SOURCES))
    .addOption(new Option('--risk <risk>', 'the risk level for rows that have none').choices(RISKS))
    .option('--column <field=name>', 'the column that holds a field; an empty name for none; may repeat', addColumn)
    .option('--risk-word <word=level>', 'the level that a word or a number means; may repeat', addRiskWord)
    .option('--sheet <name>', 'the sheet of a workbook, or the list in JSON, that holds the tickets')
    .option('--encoding <name>', 'the file’s encoding, such as gbk, where it cannot be told')
    .addOption(new Option('--run', 'then run each of its tickets that has not been run').conflicts('dryRun'))
    .option('--dry-run', 'read the file and store nothing', false)
    .option('--json', 'print the result as JSON', false)
    .action(importFile);
}
