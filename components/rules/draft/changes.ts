import stringify from 'safe-stable-stringify';
import type { Category, Rule, RulePack } from '@/lib/skills/pack';

/** How one part differs between two packs. An added entry has no `before`, and a removed one no `after`. */
export type Change = { id: string } & (
  | { part: 'minLength'; before: number; after: number }
  | { part: 'categories'; before?: Category; after?: Category }
  | { part: 'rules'; before?: Rule; after?: Rule }
);

export function same(a: unknown, b: unknown): boolean {
  return a === b || stringify(a) === stringify(b);
}

function differing<Entry extends { id: string }>(
  earlier: Entry[],
  later: Entry[],
): { id: string; before?: Entry; after?: Entry }[] {
  const unpaired = new Map(earlier.map((entry) => [entry.id, entry]));
  const pairs = later.map((after) => {
    const before = unpaired.get(after.id);
    // A draft can repeat an id, and the repeat is an addition.
    unpaired.delete(after.id);
    return { id: after.id, before, after };
  });
  const removed = [...unpaired.values()].map((before) => ({ id: before.id, before }));
  return [...pairs.filter(({ before, after }) => !same(before, after)), ...removed];
}

export function changesBetween(earlier: RulePack, later: RulePack): Change[] {
  const length = { part: 'minLength', id: '', before: earlier.minLength, after: later.minLength } as const;
  return [
    ...(length.before === length.after ? [] : [length]),
    ...differing(earlier.categories, later.categories).map((change) => ({ part: 'categories' as const, ...change })),
    ...differing(earlier.rules, later.rules).map((change) => ({ part: 'rules' as const, ...change })),
  ];
}
