import { diffLines } from 'diff';

export interface DiffRow {
  kind: 'same' | 'added' | 'removed';
  /** One line, or a whole block of a very long file. */
  text: string;
  /** The file ends here without a line break. */
  unterminated: boolean;
}

export interface Diff {
  rows: DiffRow[];
  added: number;
  removed: number;
}

/** Finding the smallest difference is quadratic. Past this many edits, the old text is shown whole and then the new. */
const MAX_EDITS = 400;
const MAX_ROWS = 3000;

function linesOf(text: string): string[] {
  return text.replace(/\n$/, '').split('\n');
}

/** Every line of both texts, in order. */
export function diffOf(before: string, after: string): Diff {
  const blocks = (
    diffLines(before, after, { maxEditLength: MAX_EDITS }) ?? [
      { value: before, removed: true, added: false },
      { value: after, removed: false, added: true },
    ]
  )
    .filter(({ value }) => value !== '')
    .map(({ value, added, removed }) => ({
      kind: added ? ('added' as const) : removed ? ('removed' as const) : ('same' as const),
      lines: linesOf(value),
      unterminated: !value.endsWith('\n'),
    }));
  const count = (kind?: DiffRow['kind']): number =>
    blocks.reduce((sum, block) => sum + (!kind || block.kind === kind ? block.lines.length : 0), 0);
  const byLine = count() <= MAX_ROWS;
  const rows = blocks.flatMap(({ kind, lines, unterminated }) =>
    (byLine ? lines : [lines.join('\n')]).map((text, index, all) => ({
      kind,
      text: text.replaceAll('\r', '␍'),
      unterminated: unterminated && index === all.length - 1,
    })),
  );
  return { rows, added: count('added'), removed: count('removed') };
}
