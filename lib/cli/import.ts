import { Option, type Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { LIMITS } from '@/lib/kernel/limits';
import { describeFinding } from '@/lib/kernel/phrase';
import { RISKS, SOURCES, type Risk, type Source } from '@/lib/kernel/ticket';
import type { ImportReport } from '@/lib/workflow/import-tickets';
import { explain, valueOf } from './failure';
import { readBytes } from './files';
import { printable } from './print';
import { withCore } from './with-core';

interface ImportOptions {
  source?: Source;
  risk?: Risk;
  encoding?: string;
  dryRun: boolean;
  json: boolean;
}

function warn({ tickets, masked }: ImportReport): void {
  for (const { row, kinds } of masked)
    console.error(`Row ${row}: ${describeFinding({ id: 'secrets.masked', values: { kinds: kinds.join(', ') } })}`);
  for (const field of ['source', 'risk'] as const) {
    const count = tickets.filter((ticket) => !ticket[field]).length;
    if (count > 0)
      console.error(
        `Tickets with no ${field}: ${count}. Each will stop when it is run. Import again with --${field} to fill it in.`,
      );
  }
}

function print(report: ImportReport, { dryRun, json }: ImportOptions): void {
  const { counts, tickets, masked } = report;
  const problems = report.problems.map(({ row, problem }) => ({ row, detail: explain(problem) }));
  warn(report);
  if (json) return console.log(JSON.stringify(dryRun ? { tickets, problems } : { ...counts, masked, problems }));
  for (const { row, detail } of problems) console.error(`Row ${row}: ${printable(detail)}`);
  const summary = `${counts.created} new, ${counts.updated} changed, ${counts.unchanged} unchanged, ${problems.length} with a problem`;
  console.log(dryRun ? `Nothing was stored. The file's tickets: ${summary}.` : `Tickets: ${summary}.`);
}

export function addImportCommand(program: Command): void {
  program
    .command('import <file>')
    .description('import tickets from a CSV or TSV file')
    .addOption(new Option('--source <source>', 'the source marker for rows that have none').choices(SOURCES))
    .addOption(new Option('--risk <risk>', 'the risk level for rows that have none').choices(RISKS))
    .option('--encoding <name>', 'the file’s encoding, such as gbk, where it cannot be told')
    .option('--dry-run', 'read the file and store nothing', false)
    .option('--json', 'print the result as JSON', false)
    .action(async (file: string, options: ImportOptions) => {
      const { source, risk, encoding, dryRun } = options;
      const bytes = readBytes(file, LIMITS.importBytes);
      const report = valueOf(
        await withCore((context) => verbs.importTickets(context, { bytes, source, risk, encoding, dryRun })),
      );
      print(report, options);
      if (report.problems.length > 0) process.exitCode = 1;
    });
}
