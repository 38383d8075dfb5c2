import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import type { Connection, Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { anyText, idSchema } from '@/lib/kernel/text';
import { FIELDS, RISKS, SOURCES, type TicketInput } from '@/lib/kernel/ticket';
import { readTicketFile, type Outline, type TicketFile } from '@/lib/tickets/file/read';
import type { RowProblem } from '@/lib/tickets/file/row';
import type { TicketRow } from '@/lib/tickets/file/table';
import { maskRows, rowDiffers, storeFile, storeRow, type MaskedRow } from '@/lib/tickets/own-columns';
import { compareTicket, maskTicket, type MaskedTicket, type StoredTicket } from '@/lib/tickets/versions';
import { saveVersion } from './save-ticket';

/** Rows are stored in short transactions, so that decisions go on during a large import. */
const BATCH_ROWS = 100;
const BATCH_CHARS = 500_000;

const nameSchema = anyText(LIMITS.fileNameBytes);

export const fileInputSchema = z.strictObject({
  bytes: z.custom<Buffer>((value) => Buffer.isBuffer(value), 'input.missing'),
  /** What the file is called, by which its tickets can be run and exported. */
  name: idSchema.default('tickets').transform((name) => echo(name.normalize('NFC'), LIMITS.fileNameBytes - 1)),
  source: z.enum(SOURCES).optional(),
  risk: z.enum(RISKS).optional(),
  encoding: idSchema.optional(),
  sheet: nameSchema.optional(),
  columns: z.partialRecord(z.enum(FIELDS), nameSchema).optional(),
  riskWords: z.record(nameSchema, z.enum(RISKS)).optional(),
});

export interface ImportReport extends Outline, Pick<TicketFile, 'repeats'> {
  name: string;
  counts: Record<StoredTicket['change'], number>;
  /** How many of the unchanged tickets have something new in the file's other columns. */
  refreshed: number;
  /** The rows that were taken, as they are stored. */
  tickets: TicketInput[];
  masked: { row: number; kinds: string[] }[];
  problems: RowProblem[];
}

interface CleanRow extends MaskedTicket {
  row: number;
  names: string[];
  own: MaskedRow;
}

function* batchesOf(rows: TicketRow[]): Generator<TicketRow[]> {
  let [start, chars] = [0, 0];
  for (const [index, { own }] of rows.entries()) {
    for (const cell of own.cells) chars += cell.length + 1;
    if (index + 1 - start < BATCH_ROWS && chars < BATCH_CHARS && index + 1 < rows.length) continue;
    yield rows.slice(start, index + 1);
    [start, chars] = [index + 1, 0];
  }
}

function clean(batch: TicketRow[], report: ImportReport): CleanRow[] {
  const rows = maskRows(batch.map(({ own }) => own));
  return batch.flatMap(({ row, ticket, own }, index) => {
    const masked = maskTicket(ticket);
    if (masked.ok) return { row, ...masked.value, names: own.names, own: rows[index] as MaskedRow };
    report.problems.push({ row, problem: masked.problem });
    return [];
  });
}

async function tally(
  from: Connection,
  { workspaceId }: Context,
  { row, ticket, masked, own }: CleanRow,
  taken: Result<Pick<StoredTicket, 'change'>>,
  report: ImportReport,
): Promise<void> {
  if (!taken.ok) return void report.problems.push({ row, problem: taken.problem });
  const { change } = taken.value;
  report.counts[change]++;
  report.tickets.push(ticket);
  if (change === 'unchanged' && (await rowDiffers(from, workspaceId, ticket.key, own))) report.refreshed++;
  const kinds = [...new Set([...masked, ...own.masked])];
  if (kinds.length > 0) report.masked.push({ row, kinds });
}

async function storeBatch(tx: Transaction, context: Context, rows: CleanRow[], report: ImportReport): Promise<void> {
  const fileIds = new Map<string[], string>();
  const file = { name: report.name, keyed: report.columns.key !== undefined };
  for (const row of rows) {
    const { ticket, masked, names, own } = row;
    const saved = await saveVersion(tx, context, { ticket, masked, rowDigest: own.digest });
    await tally(tx, context, row, saved, report);
    if (!saved.ok) continue;
    const fileId = fileIds.get(names) ?? (await storeFile(tx, context, { ...file, names }));
    fileIds.set(names, fileId);
    await storeRow(tx, context, { key: ticket.key, fileId, loggedAt: saved.value.seq }, own);
  }
}

async function compareBatch(context: Context, rows: CleanRow[], report: ImportReport): Promise<void> {
  const { reader } = context.store;
  for (const row of rows)
    await tally(reader, context, row, await compareTicket(reader, context.workspaceId, row.ticket), report);
  await nextTurn();
}

/** Takes in a file's tickets a batch at a time, or with `dryRun` says what that would do. */
export async function takeTickets(
  context: Context,
  { tickets, ...file }: TicketFile,
  { name, dryRun }: { name: string; dryRun: boolean },
): Promise<Result<ImportReport>> {
  const counts = { created: 0, updated: 0, unchanged: 0 };
  const report: ImportReport = { ...file, name, counts, refreshed: 0, tickets: [], masked: [] };
  let progress = 0;
  for (const batch of batchesOf(tickets)) {
    if (context.signal?.aborted) return refuse('unavailable', 'import.interrupted', { count: progress });
    const rows = clean(batch, report);
    if (dryRun) await compareBatch(context, rows, report);
    else await context.store.write(context.workspaceId, (tx) => storeBatch(tx, context, rows, report));
    context.onProgress?.({ progress: (progress += batch.length), total: tickets.length });
  }
  report.problems.sort((a, b) => a.row - b.row);
  return ok(report);
}

/** Stores each good row and reports each bad one. Importing the same file again changes nothing. */
export const importTickets = command({
  name: 'tickets.import',
  needs: 'work_in_bulk',
  input: fileInputSchema.extend({ dryRun: z.boolean().default(false) }),
  handlesSecrets: true,
  async run(context, { bytes, name, dryRun, ...options }) {
    const read = await readTicketFile(bytes, options);
    return read.ok ? takeTickets(context, read.value, { name, dryRun }) : read;
  },
});
