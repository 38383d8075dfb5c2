import { setImmediate } from 'node:timers/promises';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Problem, type Result } from '@/lib/kernel/problem';
import { fold } from '@/lib/kernel/text';
import type { TicketInput } from '@/lib/kernel/ticket';
import type { Field } from './column-names';
import { findHeader } from './header';
import { layoutOf, refuseShifted, repeatsHeader, type Layout } from './layout';
import { filledCells, usualWidth, type Row } from './row';
import { ticketFromRow, type Defaults } from './ticket-row';

const ROWS_PER_TURN = 500;
/** A title or an "Exported, date" line has fewer cells than this. */
const MIN_DATA_CELLS = 3;
/** The line that Markdown and database shells draw under a header, or the fence around a table copied from a chat. */
const RULE = /^(:?[-+=]{3,}:?|```[a-z]*)$/;

export interface TicketTable {
  tickets: { row: number; ticket: TicketInput }[];
  problems: { row: number; problem: Problem }[];
  /** The header used for each field. */
  columns: Partial<Record<Field, string>>;
}

/** Turns a table's rows into tickets. It knows nothing of the kind of file that they came from. */
export async function readTickets(rows: Row[], defaults: Defaults): Promise<Result<TicketTable>> {
  const header = findHeader(rows);
  if (header === undefined) return refuse('invalid_input', 'import.empty');
  const first = layoutOf(header);
  if (!first.ok) return first;

  const above = rows.slice(0, rows.indexOf(header));
  const body = rows.slice(above.length + 1);
  const table: TicketTable = { tickets: [], problems: strandedAbove(above, header), columns: namesIn(first.value) };
  const titles = new Set(above.filter((row) => !looksLikeData(row, header)).map(wording));
  const rowWidth = usualWidth(body);
  const earlier = new Map<string, { row: number; ticket: TicketInput }>();
  let layout = first.value;

  for (const [index, row] of body.entries()) {
    if (index % ROWS_PER_TURN === 0) await setImmediate();
    if (isRule(row) || (titles.size > 0 && titles.has(wording(row)))) continue;
    if (repeatsHeader(row, layout)) {
      // Exports that were pasted together may each have their own order of columns.
      const next = layoutOf(row);
      if (!next.ok) return next;
      layout = next.value;
      continue;
    }
    const read = refuseShifted(row, layout, rowWidth) ?? ticketFromRow(row.cells, layout.columns, defaults);
    if (!read.ok) {
      table.problems.push({ row: row.number, problem: read.problem });
      continue;
    }
    const entry = { row: row.number, ticket: read.value };
    const key = fold(read.value.key);
    const twin = earlier.get(key);
    if (twin) {
      table.problems.push({ row: row.number, problem: describeTwin(read.value, twin, layout) });
    } else {
      earlier.set(key, entry);
      table.tickets.push(entry);
    }
  }
  if (table.tickets.length + table.problems.length === 0) return refuse('invalid_input', 'import.noRows');
  return ok(table);
}

function namesIn({ header, columns }: Layout): TicketTable['columns'] {
  return Object.fromEntries(Object.entries(columns).map(([field, index]) => [field, header.cells[index]]));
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

function describeTwin(ticket: TicketInput, twin: TicketTable['tickets'][number], layout: Layout): Problem {
  if (layout.columns.key === undefined) return refuse('invalid_input', 'import.sameText', { first: twin.row }).problem;
  return refuse('invalid_input', 'import.sameKey', { key: echo(ticket.key), first: twin.row }).problem;
}
