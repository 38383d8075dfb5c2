/** One row of a table, whatever kind of file held it. Its cells carry no padding. */
export interface Row {
  /** The number that a spreadsheet shows beside the row. */
  number: number;
  cells: string[];
}

export function filledCells(row: Row): string[] {
  return row.cells.filter((cell) => cell !== '');
}

/** The number of cells that most rows have; in a tie the smaller, since a stray separator adds one. */
export function usualWidth(rows: Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].sort(([widthA, a], [widthB, b]) => b - a || widthA - widthB)[0]?.[0] ?? 1;
}
