import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { moveToPostgres, type Moved } from '@/lib/audit/move';
import { openCore, verbs } from '@/lib/countersign';
import { readEnvironment } from './environment';
import { Failure, valueOf } from './failure';
import { checkFile } from './files';
import { printable } from './print';
import { startProgress } from './progress';
import { verify } from './verify';
import { withCore } from './with-core';

// The archive library is loaded only by the two commands that need it.

async function backUpTo(file: string): Promise<void> {
  const { backUp } = await import('@/lib/audit/backup');
  const { files, skipped } = valueOf(await withCore((context) => backUp(context, resolve(file))));
  for (const path of skipped) console.error(`Left out, since it is not a plain file: ${printable(path)}`);
  console.log(
    `Wrote ${file}: the database, the keys and the sandbox (files: ${files}). Keep it as private as the data folder.`,
  );
}

async function copyToPostgres(dataDir: string, databaseUrl: string): Promise<Moved> {
  const progress = startProgress('Copied');
  let rows = 0;
  const moved = await moveToPostgres(dataDir, databaseUrl, (more) => progress.show('rows', (rows += more)));
  progress.end();
  return valueOf(moved);
}

async function move(): Promise<void> {
  const { dataDir, databaseUrl } = readEnvironment();
  if (!databaseUrl) throw new Failure('Set COUNTERSIGN_DATABASE_URL to the empty PostgreSQL database to move to.', 2);
  const { database, kept } = await copyToPostgres(dataDir, databaseUrl);
  console.log(`Moved to ${database}. Keep COUNTERSIGN_DATABASE_URL set from now on.`);
  console.log(`${kept} is no longer used. Delete it once you are content, since erasing a ticket will not reach it.`);
  await verify({ json: false });
}

async function restoreFrom(file: string): Promise<void> {
  checkFile(file, Infinity);
  const { restore } = await import('@/lib/audit/restore');
  const { dataDir, databaseUrl } = readEnvironment();
  const { backedUpAt, unknown } = valueOf(
    await restore(file, dataDir, (folder) => openCore({ dataDir: folder, setUp: false })),
  );
  // A backup holds a SQLite file, whichever engine it was made from.
  if (databaseUrl) rmSync((await copyToPostgres(dataDir, databaseUrl)).kept);
  console.log(`Restored ${dataDir} as it was at ${backedUpAt}. All agents are halted.`);
  if (unknown > 0) console.log(`Writes to outside systems that may have run since, and are now unknown: ${unknown}.`);
  console.log(
    'Tokens that were revoked since then work again. Check them, run “countersign verify”, and lift the halt.',
  );
}

async function halt({ reason, agent, lift }: { reason?: string; agent?: string; lift: boolean }): Promise<void> {
  if (!lift && reason === undefined) throw new Failure('Give --reason, to halt, or --lift.', 2);
  const { halts } = valueOf(
    await withCore((context) =>
      lift ? verbs.liftHalt(context, { reason, agent }) : verbs.halt(context, { reason: reason ?? '', agent }),
    ),
  );
  console.log(
    halts.length === 0
      ? 'Nobody is halted.'
      : `Halted: ${halts.map((each) => each.agent?.name ?? 'all agents').join(', ')}.`,
  );
}

async function erase(key: string, options: { reason: string; keepFiles: boolean }): Promise<void> {
  const { versions, actions, files } = valueOf(
    await withCore((context) => verbs.eraseTicket(context, { key, ...options })),
  );
  console.log(`Erased ${key} (versions: ${versions}, actions: ${actions}). Earlier backups still hold its text.`);
  for (const path of files) console.error(`This file still repeats it: ${path}`);
}

export function addRecoveryCommands(program: Command): void {
  program
    .command('halt')
    .description('stop every agent, or one, or lift that')
    .option('--reason <text>', 'why; it goes into the log, and halted agents are told')
    .option('--agent <name>', 'only this agent')
    .option('--lift', 'lift the halt', false)
    .action(halt);
  program
    .command('backup <file>')
    .description('write a consistent copy of everything, also while the server runs')
    .action(backUpTo);
  program
    .command('restore <file>')
    .description('restore a backup into an empty data folder, and leave it halted')
    .action(restoreFrom);
  program
    .command('move-to-postgres')
    .description('move a stopped SQLite installation to the empty database in COUNTERSIGN_DATABASE_URL')
    .action(move);
  program
    .command('erase <ticket>')
    .description('erase a ticket’s text everywhere in the database, for good')
    .requiredOption('--reason <text>', 'why; it goes into the log')
    .option('--keep-files', 'go ahead even though a file in the sandbox repeats the text', false)
    .action(erase);
}
