import { LIMITS } from '@/lib/kernel/limits';
import { refuse, type Problem, type Refusal } from '@/lib/kernel/problem';

/** How many rows are handled before other work gets a turn. */
export const ROWS_PER_TURN = 250;

/** One row of a table, whatever kind of file held it. Its cells carry no padding. */
export interface Row {
  /** The number that a spreadsheet shows beside the row. */
  number: number;
  cells: string[];
}

export function filledCells(row: Row): string[] {
  return row.cells.filter((cell) => cell !== '');
}

export function filledWidth(row: Row): number {
  return row.cells.findLastIndex((cell) => cell !== '') + 1;
}

export function padded(cells: string[], width: number): string[] {
  return Array.from({ length: Math.max(width, cells.length) }, (_, index) => cells[index] ?? '');
}

/** The number of cells that most rows have; in a tie the smaller, since a stray separator adds one. */
export function usualWidth(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].sort(([widthA, a], [widthB, b]) => b - a || widthA - widthB)[0]?.[0] ?? 1;
}

/** One table of a file: all of a CSV file, a workbook's sheet, or a list in a JSON document. */
export interface Sheet {
  name: string;
  /** The rows that hold something. */
  rows: Row[];
  /** Set where the format itself names the columns. It is then none of the rows. */
  header?: Row;
  /** Set where a stray separator can push text into the next column. */
  delimited?: true;
  /** The rows that could not be read at all. */
  problems?: RowProblem[];
}

export interface RowProblem {
  row: number;
  problem: Problem;
}

/** A cell's text as it would be in a CSV file, whose line ends are made alike and whose padding goes. */
export function cellOf(text: string): string {
  return text.replace(/\r\n?/g, '\n').trim();
}

export function refuseTooManyRows(): Refusal {
  return refuse('too_large', 'import.tooManyRows', { limit: LIMITS.importRows });
}

export function refuseTooManyColumns(): Refusal {
  return refuse('too_large', 'import.tooManyColumns', { limit: LIMITS.importColumns });
}
