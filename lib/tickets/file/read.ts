import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { FIELDS, type Field } from '@/lib/kernel/ticket';
import { findColumn, nameColumns } from './columns';
import { readSheets, type Sheets } from './formats';
import { findHeader, namesText } from './header';
import type { Choices } from './layout';
import { padded, refuseTooManyColumns, type Row, type Sheet } from './row';
import { readTickets, type TicketTable } from './table';
import type { Defaults } from './ticket-row';

export interface TicketFileOptions extends Defaults, Choices {
  /** A name that iconv-lite knows. Without it the encoding is detected. */
  encoding?: string;
  /** A workbook's sheet, or the path of a list in JSON, where more than one could hold the tickets. */
  sheet?: string;
}

/** What a person needs in order to say how a file is to be read. */
export interface Outline extends Omit<Sheets, 'sheets'> {
  /** Those that hold something. */
  sheets: string[];
  sheet?: string;
  names: string[];
  /** The column that is used for each field. */
  columns: Partial<Record<Field, string>>;
}

export type TicketFile = Outline & TicketTable;

const SHEET_NAME_CHARS = 200;
const LISTED_SHEETS = 100;

function refuseLargeFile(size: number): Refusal | undefined {
  return size > LIMITS.importBytes
    ? refuse('too_large', 'import.tooLarge', { size, limit: LIMITS.importBytes })
    : undefined;
}

function headerOf({ header, rows, delimited }: Sheet, { columns = {} }: Choices): Row | undefined {
  const found = header ?? findHeader(rows, Object.values(columns).filter(Boolean));
  if (!found || header || delimited) return found;
  // In a workbook, a cell to the right of the header is no accident of quoting, so it gets a column.
  const width = rows.reduce((widest, { cells }) => Math.max(widest, cells.length), 0);
  return { ...found, cells: padded(found.cells, width) };
}

/** The sheet that was named, or else the only one that looks like tickets. Taking the first would drop the others unseen. */
function chooseSheet(sheets: Sheet[], options: TicketFileOptions): Result<Sheet> {
  const likely = sheets.filter((sheet) => namesText(headerOf(sheet, options) ?? { number: 0, cells: [] }));
  const named = sheets.filter(({ name }) => name === options.sheet);
  const candidates = options.sheet !== undefined ? named : likely.length > 0 ? likely : sheets;
  const [only] = candidates;
  if (only && candidates.length === 1) return ok(only);
  if (sheets.length === 0) return refuse('invalid_input', 'import.empty');
  const seen = echo((only ? candidates : sheets).map(({ name }) => `“${name}”`).join(', '), 400);
  return refuse('invalid_input', only ? 'import.twoSheets' : 'import.noSuchSheet', { seen });
}

function outlineColumns(header: Row, { columns: chosen }: Choices): Pick<Outline, 'names' | 'columns'> {
  const names = nameColumns(header);
  const used = FIELDS.flatMap((field) => {
    const found = findColumn(header, field, chosen?.[field]);
    return found.ok && found.value !== undefined ? [[field, names[found.value]]] : [];
  });
  return { names, columns: Object.fromEntries(used) as Outline['columns'] };
}

/** As `readTicketFile`, but a file whose sheet or columns are in doubt still gives its outline. */
export async function openTicketFile(
  bytes: Buffer,
  options: TicketFileOptions,
): Promise<Result<{ outline: Outline; table: Result<TicketTable> }>> {
  const read = refuseLargeFile(bytes.length) ?? (await readSheets(bytes, options.encoding));
  if (!read.ok) return read;
  const sheets = read.value.sheets
    .filter(({ rows, problems }) => rows.length > 0 || problems?.length)
    .map((sheet) => ({ ...sheet, name: echo(sheet.name, SHEET_NAME_CHARS) }));
  const listed = sheets.slice(0, LISTED_SHEETS).map(({ name }) => name);
  const outline: Outline = { ...read.value, sheets: listed, names: [], columns: {} };

  const sheet = chooseSheet(sheets, options);
  if (!sheet.ok) return ok({ outline, table: sheet });
  const header = headerOf(sheet.value, options);
  if (!header) return refuse('invalid_input', 'import.empty');
  if (header.cells.length > LIMITS.importColumns) return refuseTooManyColumns();
  return ok({
    outline: { ...outline, sheet: sheet.value.name, ...outlineColumns(header, options) },
    table: await readTickets(sheet.value, header, options),
  });
}

/**
 * Reads a CSV, TSV, xlsx, JSON or JSON Lines file and stores nothing. A bad row becomes a problem; only an unreadable
 * file is refused.
 */
export async function readTicketFile(bytes: Buffer, options: TicketFileOptions = {}): Promise<Result<TicketFile>> {
  const opened = await openTicketFile(bytes, options);
  if (!opened.ok) return opened;
  const { outline, table } = opened.value;
  return table.ok ? ok({ ...outline, ...table.value }) : table;
}
