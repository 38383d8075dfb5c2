import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { fold } from '@/lib/kernel/text';
import { FIELDS, type Field } from '@/lib/kernel/ticket';
import { fieldOf, usualNames } from './column-names';
import { filledCells, type Row } from './row';

/** The position of the column that holds each field. */
export type Columns = Partial<Record<Field, number>>;

/** The name of the column that is to hold a field, or an empty name for none. */
export type ChosenColumns = Partial<Record<Field, string>>;

const NAME_CHARS = 200;

/** A name for each column that is safe to store and that no other has. Jira repeats `Labels` for each label. */
export function nameColumns({ cells }: Row): string[] {
  const nextNumber = new Map<string, number>();
  return cells.map((cell, index) => {
    const first = echo(cell, NAME_CHARS) || `Column ${index + 1}`;
    let [name, number] = [first, nextNumber.get(fold(first)) ?? 2];
    while (nextNumber.has(fold(name))) name = `${first} (${number++})`;
    nextNumber.set(fold(name), 2).set(fold(first), number);
    return name;
  });
}

/** The column that was chosen for a field, or else the one whose name claims it best. A tie is refused. */
export function findColumn(header: Row, field: Field, chosen?: string): Result<number | undefined> {
  if (chosen === '') return ok(undefined);
  if (chosen !== undefined) {
    const index = nameColumns(header).findIndex((name) => fold(name) === fold(chosen));
    return index >= 0
      ? ok(index)
      : refuse('invalid_input', 'import.noSuchColumn', { name: echo(chosen), seen: namesIn(header) });
  }
  const [best, next] = header.cells
    .flatMap((name, index) => {
      const claim = fieldOf(name);
      return claim?.field === field ? [{ ...claim, name, index }] : [];
    })
    .sort((a, b) => a.rank - b.rank);
  if (best === undefined || next?.rank !== best.rank) return ok(best?.index);
  return refuse('invalid_input', 'import.twoColumns', {
    field,
    first: echo(best.name),
    firstPosition: best.index + 1,
    second: echo(next.name),
    secondPosition: next.index + 1,
  });
}

export function mapColumns(header: Row, chosen: ChosenColumns = {}): Result<Columns> {
  const columns: Columns = {};
  for (const field of FIELDS) {
    const found = findColumn(header, field, chosen[field]);
    if (!found.ok) return found;
    if (found.value !== undefined) columns[field] = found.value;
  }
  if (columns.description !== undefined || columns.title !== undefined) return ok(columns);
  return refuse('invalid_input', 'import.noTextColumn', {
    seen: namesIn(header),
    descriptions: usualNames('description'),
    titles: usualNames('title'),
  });
}

function namesIn(header: Row): string {
  return echo(filledCells(header).join(', '), 400);
}
