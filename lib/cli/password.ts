import type { Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { readEnvironment } from './environment';
import { valueOf } from './failure';
import { withCore } from './with-core';

const DEFAULT_ORIGIN = 'http://127.0.0.1:3000';

export function addPasswordCommands(program: Command): void {
  program
    .command('password')
    .description('help someone who cannot sign in')
    .command('reset')
    .description('print a one-time link at which they choose a new password')
    .requiredOption('--email <address>', 'the address that they sign in with')
    .action((options: { email: string }) =>
      withCore(async (context) => {
        const { publicUrl } = readEnvironment();
        const { path, name, expiresAt } = valueOf(await verbs.createResetLink(context, options));
        console.log(`${publicUrl?.origin ?? DEFAULT_ORIGIN}${path}`);
        console.error(`Give this link to ${name}. It works once, until ${expiresAt}.`);
        if (!publicUrl) {
          console.error(`If the server is not at ${DEFAULT_ORIGIN}, change that part of it, or set COUNTERSIGN_URL.`);
        }
      }),
    );
}
