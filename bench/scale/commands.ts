import { once } from 'node:events';
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { stringify } from 'csv-stringify/sync';
import { makeTickets } from '../cycle/tickets';
import { cpuMsOf, peakMbOf, type Cost, type Usage } from './cost';
import type { Installation } from './grow';
import { startMeasured } from './measured';

interface Job {
  job: string;
  dataDir: string;
  args: string[];
  /** The file that gets what it prints. */
  output?: string;
  /** Whether what it printed shows that the work was done. */
  check?(printed: string): boolean;
}

async function timeCommand({ job, dataDir, args, check }: Job, output: string): Promise<Cost> {
  const descriptor = openSync(output, 'w');
  const startedAt = performance.now();
  const child = startMeasured(dataDir, args, ['ignore', descriptor, 'inherit', 'pipe']);
  closeSync(descriptor);
  const [reported, [status]] = await Promise.all([text(child.stdio[3] as Readable), once(child, 'close')]);
  const wallMs = performance.now() - startedAt;
  if (status !== 0 || check?.(readFileSync(output, 'utf8')) === false)
    throw new Error(`“${job}” ended with status ${status}, and printed: ${readFileSync(output, 'utf8').slice(0, 500)}`);
  const usage = JSON.parse(reported) as Usage;
  return { job, wallMs, cpuMs: cpuMsOf(usage), peakMb: peakMbOf(usage) };
}

/** Each command once, from its start to its end, as a user runs it. */
export async function* timeCommands({ dataDir, events, tickets }: Installation, scratch: string): AsyncGenerator<Cost> {
  const at = (name: string): string => join(scratch, name);
  const isWhole = (printed: string): boolean => (JSON.parse(printed) as { events: number }).events >= events;
  writeFileSync(at('tickets.csv'), stringify(makeTickets(0, tickets), { header: true }));
  const jobs: Job[] = [
    { job: 'verify', dataDir, args: ['verify', '--json'], check: isWhole },
    { job: 'verify --chain-only', dataDir, args: ['verify', '--chain-only', '--json'], check: isWhole },
    { job: 'log export', dataDir, args: ['log', 'export'], output: at('export.jsonl') },
    { job: 'verify --file', dataDir, args: ['verify', '--json', '--file', at('export.jsonl')], check: isWhole },
    { job: 'register', dataDir, args: ['register'], check: (printed) => printed.split('\r\n').length === tickets + 2 },
    { job: 'backup', dataDir, args: ['backup', at('backup.tgz')] },
    { job: 'restore', dataDir: at('restored'), args: ['restore', at('backup.tgz')] },
    { job: 'verify, once restored', dataDir: at('restored'), args: ['verify', '--json'], check: isWhole },
    {
      job: 'import',
      dataDir: at('imported'),
      args: ['import', at('tickets.csv')],
      check: (printed) => printed.startsWith(`Tickets: ${tickets} new`),
    },
  ];
  for (const job of jobs) yield await timeCommand(job, job.output ?? at('printed'));
}
