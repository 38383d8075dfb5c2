import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { contextFor } from '@/lib/access/context';
import { brokenBy, type Report } from '@/lib/audit/report';
import { verifyWorkspace } from '@/lib/audit/verify';
import { verifyExport } from '@/lib/audit/verify-export';
import { openCore, verbs } from '@/lib/countersign';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { digestAt } from '@/lib/sandbox/survey';
import { isMarkedForPostgres, sqliteFileOf } from '@/lib/storage/open';
import { readEnvironment } from './environment';
import { Failure, valueOf } from './failure';
import { readLines, readText } from './files';
import { describeFlaw, printFlaws } from './print';
import { startProgress, type Progress } from './progress';
import { withCore } from './with-core';

interface Options {
  file?: string;
  checkpoint?: string;
  witness?: string;
  chainOnly?: boolean;
  json: boolean;
}

type Sources = Pick<Options, 'checkpoint' | 'witness' | 'chainOnly'>;

function print({ verdict, events, flaws, unlisted, signed, witnessed }: Report, json: boolean): void {
  if (json)
    return console.log(
      JSON.stringify({ verdict, events, problems: flaws.map(describeFlaw), unlisted, signed, witnessed }),
    );
  console.log(`${verdict}: ${events} events`);
  printFlaws(flaws);
  if (unlisted > 0) console.log(`- and ${unlisted} more`);
  if (verdict === 'broken') return;
  if (signed) console.log(`Signed up to event ${signed.seq}, at ${signed.at}, by the key ${signed.publicKey}.`);
  console.log(
    witnessed
      ? `Witnessed up to event ${witnessed.seq}, at ${witnessed.at}.`
      : `Not witnessed: ${signed ? 'whoever holds that key could have rewritten it' : 'a cut tail or a whole rewrite would not show'}.`,
  );
}

/** Opening a folder with no database would create an empty log there, and then find nothing wrong with it. */
async function verifyFolder(sources: Sources, progress: Progress): Promise<Report> {
  const { dataDir, databaseUrl } = readEnvironment();
  const file = sqliteFileOf(dataDir);
  if (!existsSync(file) && !isMarkedForPostgres(dataDir)) return brokenBy({ id: 'verify.noLog', values: { file } });
  const counts = { events: 0, actions: 0, files: 0 };
  try {
    const core = await openCore({ dataDir, databaseUrl, setUp: false });
    const report = verifyWorkspace(contextFor(core, COMMAND_LINE), {
      ...sources,
      progress: (stage, more) => progress.show(stage, (counts[stage] += more)),
    });
    return await report.finally(() => core.store.close());
  } catch (error) {
    return brokenBy({
      id: 'verify.cannotOpen',
      values: { file: databaseUrl ? dataDir : file, fault: echo((error as Error).message, 300) },
    });
  }
}

export async function verify({ file, json, chainOnly, ...named }: Options): Promise<void> {
  const sources = {
    checkpoint: named.checkpoint && readText(named.checkpoint, LIMITS.jsonBodyBytes),
    witness: named.witness && resolve(named.witness),
  };
  const progress = startProgress();
  let report: Report;
  if (file === undefined) report = await verifyFolder({ ...sources, chainOnly }, progress);
  else if (!existsSync(file)) report = brokenBy({ id: 'verify.noLog', values: { file } });
  else
    report = await verifyExport(readLines(file), {
      ...sources,
      onProgress: (count) => progress.show('events', count),
    });
  progress.end();
  print(report, json);
  if (chainOnly && !json) console.log('The tables and the sandbox were not checked.');
  if (report.verdict === 'broken') process.exitCode = 1;
}

async function acknowledge(path: string, { reason }: { reason: string }): Promise<void> {
  await withCore(async (context) => {
    const flaw = (await verifyWorkspace(context)).flaws.find(({ file }) => file?.path === path);
    const digest = flaw?.file
      ? flaw.file.digest
      : await digestAt(sandboxOf(context.dataDir, context.workspaceId), path);
    if (!flaw && digest === null)
      throw new Failure(`“verify” does not name ${path}. Give the path as it prints it, such as results/T-1.json.`);
    console.log(
      `Acknowledged as event ${valueOf(await verbs.acknowledgeFile(context, { path, digest, reason })).seq}.`,
    );
  });
}

export function addVerifyCommands(program: Command): void {
  program
    .command('verify')
    .description('check the log, the tables and the sandbox, or an export alone')
    .option('--file <export>', 'check this export, and open no data folder')
    .option('--chain-only', 'check the log and its checkpoints, and not the tables or the sandbox')
    .option('--checkpoint <file>', 'the log must also lead through this checkpoint')
    .option('--witness <folder>', 'check against this witness, in place of the usual one')
    .option('--json', 'print the verdict as JSON', false)
    .action(verify);
  program
    .command('acknowledge <path>')
    .description('put it on the record that a changed, missing or unapproved file in the sandbox is known')
    .requiredOption('--reason <text>', 'what happened to it')
    .action(acknowledge);
}
