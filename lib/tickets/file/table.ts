import { setImmediate } from 'node:timers/promises';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { fold } from '@/lib/kernel/text';
import type { OwnColumns, TicketInput } from '@/lib/kernel/ticket';
import { layoutOf, refuseShifted, repeatsHeader, type Choices } from './layout';
import {
  filledCells,
  filledWidth,
  padded,
  ROWS_PER_TURN,
  usualWidth,
  type Row,
  type RowProblem,
  type Sheet,
} from './row';
import { ticketFromRow, type Defaults } from './ticket-row';

/** A title or an "Exported, date" line has fewer cells than this. */
const MIN_DATA_CELLS = 3;
/** The line that Markdown and database shells draw under a header, or the fence around a table copied from a chat. */
const RULE = /^(:?[-+=]{3,}:?|```[a-z]*)$/;

export interface TicketRow {
  row: number;
  ticket: TicketInput;
  /** Every cell of the row, unmasked. */
  own: OwnColumns;
}

export interface TicketTable {
  tickets: TicketRow[];
  problems: RowProblem[];
  /** In a file without keys, the rows that have the text of an earlier one. Each is a ticket of its own. */
  repeats: number[];
}

/** Turns a table's rows into tickets. It knows nothing of the kind of file that they came from. */
export async function readTickets(
  sheet: Sheet,
  header: Row,
  options: Defaults & Choices,
): Promise<Result<TicketTable>> {
  const first = layoutOf(header, options, sheet);
  if (!first.ok) return first;

  const above = sheet.header ? [] : sheet.rows.filter(({ number }) => number < header.number);
  const body = sheet.header ? sheet.rows : sheet.rows.slice(above.length + 1);
  const table: TicketTable = {
    tickets: [],
    problems: [...strandedAbove(above, header), ...(sheet.problems ?? [])],
    repeats: [],
  };
  const titles = new Set(above.filter((row) => !looksLikeData(row, header)).map(wording));
  const rowWidth = usualWidth(body);
  const earlier = new Map<string, { row: number; times: number }>();
  let layout = first.value;

  for (const [index, row] of body.entries()) {
    if (index % ROWS_PER_TURN === 0) await setImmediate();
    if (!sheet.header && (isRule(row) || (titles.size > 0 && titles.has(wording(row))))) continue;
    if (!sheet.header && repeatsHeader(row, layout)) {
      // Exports that were pasted together may each have their own order of columns.
      const next = layoutOf(
        { ...row, cells: padded(row.cells, sheet.delimited ? 0 : header.cells.length) },
        options,
        sheet,
      );
      if (!next.ok) return next;
      layout = next.value;
      continue;
    }
    const shifted = sheet.delimited && refuseShifted(row, layout, rowWidth);
    const read = shifted ?? refuseLarge(row) ?? ticketFromRow(row.cells, layout, options);
    if (!read.ok) {
      table.problems.push({ row: row.number, problem: read.problem });
      continue;
    }
    const ticket = read.value;
    const key = fold(ticket.key);
    const twin = earlier.get(key);
    if (!twin) earlier.set(key, { row: row.number, times: 1 });
    else if (layout.columns.key === undefined) {
      // Two customers can write the same words.
      ticket.key += `-${++twin.times}`;
      table.repeats.push(row.number);
    } else {
      const { problem } = refuse('invalid_input', 'import.sameKey', { key: echo(ticket.key), first: twin.row });
      table.problems.push({ row: row.number, problem });
      continue;
    }
    const cells = row.cells.slice(0, filledWidth(row));
    table.tickets.push({ row: row.number, ticket, own: { names: layout.ownNames, cells } });
  }
  if (table.tickets.length + table.problems.length === 0) return refuse('invalid_input', 'import.noRows');
  return ok(table);
}

function refuseLarge({ cells }: Row): Refusal | undefined {
  const size = cells.reduce((sum, cell) => sum + cell.length, 0);
  return size > LIMITS.importRowBytes
    ? refuse('too_large', 'import.rowTooLarge', { size, limit: LIMITS.importRowBytes })
    : undefined;
}

function wording(row: Row): string {
  return filledCells(row).join('\0');
}

function isRule(row: Row): boolean {
  return row.cells.every((cell) => cell === '' || RULE.test(cell));
}

function looksLikeData(row: Row, header: Row): boolean {
  return !isRule(row) && filledCells(row).length >= Math.max(MIN_DATA_CELLS, filledCells(header).length);
}

/** Sorting a sheet together with its header leaves tickets above it, and they must not pass for a title. */
function strandedAbove(above: Row[], header: Row): TicketTable['problems'] {
  const { problem } = refuse('invalid_input', 'import.aboveHeader', { header: header.number });
  return above.filter((row) => looksLikeData(row, header)).map((row) => ({ row: row.number, problem }));
}
