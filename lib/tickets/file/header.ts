import { fieldOf } from './column-names';
import { filledCells, type Row } from './row';

/** How far down a header is looked for, in rows that hold something. */
export const HEADER_SEARCH_ROWS = 50;

/** How many different ticket fields the row's cells name. */
export function countFields(row: Row): number {
  return new Set(row.cells.flatMap((cell) => fieldOf(cell)?.field ?? [])).size;
}

/**
 * The row that names the columns, below any title. Where no row names a text column, it is the row that looks
 * most like a header, so that the refusal can say what was seen.
 */
export function findHeader(rows: Row[]): Row | undefined {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  let header: Row | undefined;
  for (const [index, row] of top.entries()) {
    if (namesText(row) && (header === undefined || outranks(row, header, top[index - 1] === header))) header = row;
  }
  return header ?? top.find((row) => filledCells(row).length > 1) ?? top[0];
}

function namesText(row: Row): boolean {
  return row.cells.some((cell) => ['title', 'description'].includes(fieldOf(cell)?.field ?? ''));
}

/** A title can be a column name too ("Summary"), but a ticket must not pass for the header and hide those above it. */
function outranks(row: Row, earlier: Row, isNext: boolean): boolean {
  const earlierWidth = filledCells(earlier).length;
  if (filledCells(row).length <= earlierWidth) return false;
  return countFields(row) > countFields(earlier) || (isNext && earlierWidth === 1);
}
