import type { Command } from 'commander';
import type { Report } from '@/lib/audit/report';
import { verifyExport } from '@/lib/audit/verify-export';
import { verbs } from '@/lib/countersign';
import { describeFinding } from '@/lib/kernel/phrase';
import { valueOf } from './failure';
import { readLines } from './files';
import { withCore } from './with-core';

function print({ verdict, events, flaws, unlisted }: Report, json: boolean): void {
  const problems = flaws.map((flaw) => ({
    kind: flaw.id.replace('verify.', ''),
    seq: flaw.seq,
    detail: describeFinding(flaw),
  }));
  if (json) return console.log(JSON.stringify({ verdict, events, problems, unlisted }));
  console.log(`${verdict}: ${events} events`);
  for (const { detail } of problems) console.log(`- ${detail}`);
  if (unlisted > 0) console.log(`- and ${unlisted} more`);
}

export function addVerifyCommand(program: Command): void {
  program
    .command('verify')
    .description('check the data folder, or an export alone')
    .option('--file <export>', 'check this export, and open no data folder')
    .option('--json', 'print the verdict as JSON', false)
    .action(async ({ file, json }: { file?: string; json: boolean }) => {
      const report =
        file === undefined
          ? valueOf(await withCore((context) => verbs.verifyLog(context, {})))
          : await verifyExport(readLines(file));
      print(report, json);
      if (report.verdict === 'broken') process.exitCode = 1;
    });
}
