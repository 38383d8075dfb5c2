import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { verbs } from '@/lib/countersign';
import { LANGUAGES, type Language } from '@/lib/skills/language';
import { valueOf } from './failure';
import { printAll } from './print';
import { withCore } from './with-core';

interface ExportOptions {
  format: 'csv' | 'json';
  file?: string;
  language: Language;
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('print each ticket’s own columns with its category, recommendation and reviewer')
    .addOption(new Option('--format <format>', 'what to print').choices(['csv', 'json']).default('csv'))
    .option('--file <name>', 'only the tickets that were last imported from this file', (file) => basename(file))
    .addOption(new Option('--language <language>', 'of the categories’ names').choices(LANGUAGES).default('en'))
    .action((options: ExportOptions) =>
      withCore(async (context) => printAll(valueOf(await verbs.exportResults(context, options)).content)),
    );
}
