import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { valueOf } from './failure';
import { withCore } from './with-core';

export function addLogCommands(program: Command): void {
  const log = program.command('log').description('read the log');
  log
    .command('export')
    .description('print the log as JSON Lines')
    .action(() =>
      withCore(async (context) =>
        pipeline(valueOf(await verbs.exportLog(context, {})), process.stdout, { end: false }),
      ),
    );
}
