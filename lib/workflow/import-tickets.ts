import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { command } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { ok, type Problem, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { RISKS, SOURCES, type TicketInput } from '@/lib/kernel/ticket';
import { readTicketFile, type TicketFile } from '@/lib/tickets/file/read';
import { compareTicket, maskTicket, type MaskedTicket, type StoredTicket } from '@/lib/tickets/versions';
import { saveVersion } from './save-ticket';

/** Rows are stored in short transactions, so that decisions go on during a large import. */
const BATCH_ROWS = 250;

export interface ImportReport extends Pick<TicketFile, 'columns' | 'encoding'> {
  counts: Record<StoredTicket['change'], number>;
  /** The rows that were taken, as they are stored. */
  tickets: TicketInput[];
  masked: { row: number; kinds: string[] }[];
  problems: { row: number; problem: Problem }[];
}

type Batch = { row: number; clean: Result<MaskedTicket> }[];
type Step = (ticket: MaskedTicket) => Promise<Result<Pick<StoredTicket, 'change'>>>;

async function takeBatch(batch: Batch, step: Step, report: ImportReport): Promise<void> {
  for (const { row, clean } of batch) {
    const taken = clean.ok ? await step(clean.value) : clean;
    if (!taken.ok) report.problems.push({ row, problem: taken.problem });
    if (!taken.ok || !clean.ok) continue;
    report.counts[taken.value.change]++;
    report.tickets.push(clean.value.ticket);
    if (clean.value.masked.length > 0) report.masked.push({ row, kinds: clean.value.masked });
  }
}

function previewOn(from: Connection, { workspaceId }: Context): Step {
  return ({ ticket }) => compareTicket(from, workspaceId, ticket);
}

/** Stores each good row and reports each bad one. Importing the same file again changes nothing. */
export const importTickets = command({
  name: 'tickets.import',
  needs: 'work_in_bulk',
  input: z.strictObject({
    bytes: z.custom<Buffer>((value) => Buffer.isBuffer(value), 'input.missing'),
    source: z.enum(SOURCES).optional(),
    risk: z.enum(RISKS).optional(),
    encoding: idSchema.optional(),
    dryRun: z.boolean().default(false),
  }),
  handlesSecrets: true,
  async run(context, { bytes, dryRun, ...options }) {
    const read = await readTicketFile(bytes, options);
    if (!read.ok) return read;
    const { tickets, problems, columns, encoding } = read.value;
    const report: ImportReport = {
      columns,
      encoding,
      counts: { created: 0, updated: 0, unchanged: 0 },
      tickets: [],
      masked: [],
      problems,
    };
    const { store, workspaceId } = context;

    for (let start = 0; start < tickets.length; start += BATCH_ROWS) {
      const batch = tickets
        .slice(start, start + BATCH_ROWS)
        .map(({ row, ticket }) => ({ row, clean: maskTicket(ticket) }));
      if (dryRun) await takeBatch(batch, previewOn(store.reader, context), report).then(() => nextTurn());
      else
        await store.write(workspaceId, (tx) => takeBatch(batch, (ticket) => saveVersion(tx, context, ticket), report));
    }
    problems.sort((a, b) => a.row - b.row);
    return ok(report);
  },
});
