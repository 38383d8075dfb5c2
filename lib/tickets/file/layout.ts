import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import type { Risk } from '@/lib/kernel/ticket';
import { plainName } from './column-names';
import { mapColumns, nameColumns, type ChosenColumns, type Columns } from './columns';
import { riskReader, type RiskReader } from './risk-column';
import { filledCells, filledWidth, type Row, type Sheet } from './row';

/** What a person has said about a file, where its own names and words are not understood. */
export interface Choices {
  columns?: ChosenColumns;
  riskWords?: Record<string, Risk>;
}

/** What a header says about the rows below it. */
export interface Layout {
  header: Row;
  columns: Columns;
  riskOf: RiskReader;
  /** A name of its own for each column. */
  ownNames: string[];
  /** The number of columns, less the nameless ones at the end. */
  width: number;
  names: Set<string>;
  longestNameChars: number;
}

export function layoutOf(header: Row, choices: Choices, { delimited }: Sheet): Result<Layout> {
  const columns = mapColumns(header, choices.columns);
  if (!columns.ok) return columns;
  return ok({
    header,
    columns: columns.value,
    riskOf: riskReader(header, columns.value, choices.riskWords),
    // In delimited text, a row with anything past the last name is refused.
    ownNames: nameColumns(header).slice(0, delimited && filledWidth(header)),
    width: filledWidth(header),
    names: new Set(filledCells(header).map(plainName)),
    longestNameChars: header.cells.reduce((longest, name) => Math.max(longest, name.length), 0),
  });
}

/** Whether the row holds the header's names again, in any order or spelling. */
export function repeatsHeader(row: Row, { names, longestNameChars }: Layout): boolean {
  // The length spares nearly every row the cost of folding its text, with room for another spacing.
  if (row.cells.some((cell) => cell.length > 2 * longestNameChars)) return false;
  const cells = filledCells(row);
  return cells.every((cell) => names.has(plainName(cell))) && new Set(cells.map(plainName)).size === names.size;
}

/** Refuses a row in which an unquoted separator may have pushed text into the next column. */
export function refuseShifted(row: Row, layout: Layout, usualWidth: number): Refusal | undefined {
  // When the last column is empty, a shift shows only as one more empty cell than the other rows have.
  const isWider = row.cells.length > Math.max(layout.header.cells.length, usualWidth);
  if (filledWidth(row) <= layout.width && !(isWider && couldHideShift(row, layout))) return undefined;
  return refuse('invalid_input', 'import.tooManyCells', { cells: row.cells.length, columns: layout.width });
}

/** Text that spills into the risk column is caught as an unknown word. In any other column it would pass. */
function couldHideShift({ cells }: Row, { columns }: Layout): boolean {
  return [columns.title, columns.description].some(
    (index) => index !== undefined && index + 1 !== columns.risk && Boolean(cells[index + 1]),
  );
}
