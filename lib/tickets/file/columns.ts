import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { fieldOf, FIELDS, usualNames, type Field } from './column-names';
import { filledCells, type Row } from './row';

/** The position of the column that holds each field. */
export type Columns = Partial<Record<Field, number>>;

/** Gives each field the column whose name claims it best. A tie is refused, since either choice could be wrong. */
export function mapColumns(header: Row): Result<Columns> {
  const claims = header.cells.flatMap((name, index) => {
    const claim = fieldOf(name);
    return claim ? [{ ...claim, name, index }] : [];
  });
  const columns: Columns = {};
  for (const field of FIELDS) {
    const [best, next] = claims.filter((claim) => claim.field === field).sort((a, b) => a.rank - b.rank);
    if (best === undefined) continue;
    if (next?.rank === best.rank) {
      return refuse('invalid_input', 'import.twoColumns', {
        field,
        first: echo(best.name),
        firstPosition: best.index + 1,
        second: echo(next.name),
        secondPosition: next.index + 1,
      });
    }
    columns[field] = best.index;
  }
  if (columns.description !== undefined || columns.title !== undefined) return ok(columns);
  return refuse('invalid_input', 'import.noTextColumn', {
    seen: echo(filledCells(header).join(', '), 400),
    descriptions: usualNames('description'),
    titles: usualNames('title'),
  });
}
