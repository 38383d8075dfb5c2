import { fieldOf } from './column-names';
import { filledCells, type Row } from './row';

/** How far down a header is looked for, in rows that hold something. */
export const HEADER_SEARCH_ROWS = 50;

/** How many different ticket fields the row's cells name. */
export function countFields(row: Row): number {
  return new Set(row.cells.flatMap((cell) => fieldOf(cell)?.field ?? [])).size;
}

/**
 * The row that names the columns, below any title: the one with the names that a person has `chosen`, or else with usual
 * ones. Failing that, it is the row that looks most like a header, so that a person can choose among its names.
 */
export function findHeader(rows: Row[], chosen: string[] = []): Row | undefined {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const widest = Math.max(...top.map((row) => filledCells(row).length));
  const wide = top.filter((row) => filledCells(row).length > widest / 2);
  const named = wide.find(({ cells }) => chosen.length > 0 && chosen.every((name) => cells.includes(name)));
  if (named) return named;
  let header: Row | undefined;
  for (const [index, row] of top.entries()) {
    if (namesText(row) && (header === undefined || outranks(row, header, top[index - 1] === header))) header = row;
  }
  return header ?? wide[0];
}

export function namesText(row: Row): boolean {
  return row.cells.some((cell) => ['title', 'description'].includes(fieldOf(cell)?.field ?? ''));
}

/** A title can be a column name too ("Summary"), but a ticket must not pass for the header and hide those above it. */
function outranks(row: Row, earlier: Row, isNext: boolean): boolean {
  const earlierWidth = filledCells(earlier).length;
  if (filledCells(row).length <= earlierWidth) return false;
  return countFields(row) > countFields(earlier) || (isNext && earlierWidth === 1);
}
