import { and, eq, exists, inArray, sql, type SQL } from 'drizzle-orm';
import { param, prepared, preparedOne } from '@/db/query';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { maskSecrets } from '@/lib/kernel/secrets';
import { isStorable } from '@/lib/kernel/text';
import type { OwnColumns } from '@/lib/kernel/ticket';
import { record } from '@/lib/log/append';

/** A row that is ready to be stored. */
export interface MaskedRow {
  cells: string[];
  digest: string;
  /** The kinds of credential that were taken out. */
  masked: string[];
}

const selectDigest = preparedOne((db, { ticketRows: rows }) =>
  db
    .select({ digest: rows.digest, fileId: rows.fileId, seq: rows.seq })
    .from(rows)
    .where(and(eq(rows.workspaceId, param('workspaceId')), eq(rows.key, param('key')))),
);
const selectRow = preparedOne((db, { ticketRows: rows, ticketFiles: files }) =>
  db
    .select({ file: files.name, names: files.names, cells: rows.cells, seq: rows.seq })
    .from(rows)
    .innerJoin(files, and(eq(files.workspaceId, rows.workspaceId), eq(files.id, rows.fileId)))
    .where(and(eq(rows.workspaceId, param('workspaceId')), eq(rows.key, param('key')))),
);
const upsertRow = prepared((db, { ticketRows: rows }) => {
  const set = { fileId: param('fileId'), cells: param('cells'), digest: param('digest'), seq: param('seq') };
  return db
    .insert(rows)
    .values({ workspaceId: param('workspaceId'), key: param('key'), ...set })
    .onConflictDoUpdate({ target: [rows.workspaceId, rows.key], set });
});

export function rowDigest({ names, cells }: OwnColumns): string {
  return digestOf([names, cells]);
}

/** A cell is looked at after its column's name, since `hunter22` is a credential only under `Password`. */
function holdSecrets(rows: OwnColumns[]): boolean {
  const labelled = rows.flatMap(({ names, cells }) => cells.map((cell, index) => cell && `${names[index]}: ${cell}`));
  return maskSecrets(labelled.join('\n')).kinds.length > 0;
}

function maskCell(name: string | undefined, cell: string): ReturnType<typeof maskSecrets> {
  const label = `${name}: `;
  const { text, kinds } = maskSecrets(label + cell);
  return text.startsWith(label) ? { text: text.slice(label.length), kinds } : maskSecrets(cell);
}

/** Nearly every row is clean, and one scan of many is much quicker than one for each cell. */
export function maskRows(written: OwnColumns[]): MaskedRow[] {
  const storable = (cell: string): string => (isStorable(cell) ? cell : cell.toWellFormed().replaceAll('\0', '\ufffd'));
  const rows = written.map(({ names, cells }) => ({ names, cells: cells.map(storable) }));
  const suspect = holdSecrets(rows);
  return rows.map((row) => {
    const { names } = row;
    const found =
      suspect && holdSecrets([row]) ? row.cells.map((cell, index) => maskCell(names[index], cell)) : undefined;
    const cells = found?.map(({ text }) => text) ?? row.cells;
    return { cells, digest: rowDigest({ names, cells }), masked: found?.flatMap(({ kinds }) => kinds) ?? [] };
  });
}

/** The row that a ticket was last imported from, with the name of its file and the event that logged it. */
export function findOwnColumns(
  from: Connection,
  workspaceId: string,
  key: string,
): Promise<(OwnColumns & { file: string; seq: number }) | undefined> {
  return selectRow(from, { workspaceId, key });
}

export async function rowDiffers(from: Connection, workspaceId: string, key: string, row: MaskedRow): Promise<boolean> {
  return (await selectDigest(from, { workspaceId, key }))?.digest !== row.digest;
}

/** Stores a file's name and columns once for all of its rows, and returns their id. */
export async function storeFile(
  { db, t, workspaceId }: Transaction,
  context: Context,
  file: { name: string; names: string[]; keyed: boolean },
): Promise<string> {
  const id = digestOf(file).slice(0, 24);
  await db
    .insert(t.ticketFiles)
    .values({ workspaceId, id, ...file, createdAt: context.now() })
    .onConflictDoNothing();
  return id;
}

/**
 * Keeps a ticket's row. A helpdesk's status or assignee changes all the time, and no card rests on it, so a change here
 * makes no new version. `loggedAt` is the event of a new version, which has logged the row's digest already.
 */
export async function storeRow(
  tx: Transaction,
  context: Context,
  { key, fileId, loggedAt }: { key: string; fileId: string; loggedAt?: number },
  { cells, digest }: MaskedRow,
): Promise<void> {
  const { workspaceId } = tx;
  const stored = loggedAt === undefined ? await selectDigest(tx, { workspaceId, key }) : undefined;
  const same = stored?.digest === digest ? stored : undefined;
  if (same?.fileId === fileId) return;
  const seq = loggedAt ?? same?.seq ?? (await record(tx, context, { type: 'ticket.row_saved', data: { key, digest } }));
  await upsertRow(tx, { workspaceId, key, fileId, cells: JSON.stringify(cells), digest, seq });
}

export async function deleteRow({ db, t: { ticketRows: rows }, workspaceId }: Transaction, key: string): Promise<void> {
  await db.delete(rows).where(and(eq(rows.workspaceId, workspaceId), eq(rows.key, key)));
}

/** For a query of `tickets`: those that were last imported from a file of this name. With no name, all. */
export function isFromFile(
  { db, t: { tickets, ticketRows: rows, ticketFiles: files } }: Connection,
  workspaceId: string,
  name: string | undefined,
): SQL | undefined {
  if (name === undefined) return undefined;
  const ids = db
    .select({ id: files.id })
    .from(files)
    .where(and(eq(files.workspaceId, workspaceId), eq(files.name, name)));
  return exists(
    db
      .select({ one: sql`1` })
      .from(rows)
      .where(and(eq(rows.workspaceId, workspaceId), eq(rows.key, tickets.key), inArray(rows.fileId, ids))),
  );
}
