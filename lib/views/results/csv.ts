import { csvLines, isFormula } from '@/lib/audit/register-csv';
import { fold } from '@/lib/kernel/text';
import { FIELDS, type Field } from '@/lib/kernel/ticket';
import type { TicketResult } from './read';

const ADDED = {
  category: 'category',
  category_name: 'categoryName',
  recommendation: 'recommendation',
  reviewer: 'reviewer',
  outcome: 'outcome',
  decided_at: 'decidedAt',
  suggested_category: 'suggestedCategory',
} as const satisfies Record<string, keyof TicketResult>;

/** Where the exported tickets came from. */
export interface Origins {
  files: { names: string[]; keyed: boolean }[];
  /** Whether some came from no file. */
  typed: boolean;
}

/** The file's own numbers and dates go back as they came, so that ids still match. Only a formula is disarmed. */
function needsGuard(cell: string): boolean {
  return isFormula(cell) && !/^(?:-+|[+-]?\d+(?:[.,]\d+)*)$/.test(cell);
}

/** The files' columns, each once, after the ticket's own fields where the files alone would not say which ticket a row is. */
function ownHeader({ files, typed }: Origins): Map<string, string> {
  const [only] = files.length === 1 ? files : [];
  const fields: readonly Field[] = typed || files.length === 0 ? FIELDS : only?.keyed ? [] : ['key'];
  const header = new Map<string, string>();
  for (const name of [...fields, ...files.flatMap(({ names }) => names)])
    if (!header.has(fold(name))) header.set(fold(name), name);
  return header;
}

/** A column of the file gives way to one that is added, so that a program finds those under the same names each time. */
function rename(name: string, header: Map<string, string>): string {
  if (!Object.hasOwn(ADDED, fold(name))) return name;
  let free = `${name} (file)`;
  while (header.has(fold(free))) free += ' (file)';
  return free;
}

/** UTF-8 with a byte order mark, which is how Excel tells. */
export async function* resultsCsv(pages: AsyncIterable<TicketResult[]>, origins: Origins): AsyncGenerator<string> {
  const header = ownHeader(origins);
  const folded = [...header.keys()];
  const placeOf = new Map(
    origins.files.flatMap(({ names }) => names.map((name) => [name, folded.indexOf(fold(name))])),
  );
  const fieldAt = folded.map((name) => FIELDS.find((field) => field === name));

  function cellsOf(result: TicketResult): string[] {
    const cells = fieldAt.map((field) => (field && result[field]) ?? '');
    for (const [name, cell] of Object.entries(result.columns)) {
      const place = placeOf.get(name);
      if (place !== undefined) cells[place] = cell;
    }
    return [...cells, ...Object.values(ADDED).map((member) => result[member] ?? '')];
  }

  const names = [...header.values()].map((name) => rename(name, header));
  yield csvLines([[...names, ...Object.keys(ADDED)]], true, needsGuard);
  for await (const results of pages) yield csvLines(results.map(cellsOf), false, needsGuard);
}
