import type { Rule, RulePack } from '@/lib/skills/pack';
import { changesBetween, same, type Change } from './changes';
import { nextRuleId } from './ids';

export type Side = 'mine' | 'theirs';

export interface Merged {
  pack: RulePack;
  /** My changes that cannot stand beside theirs, each told as a change to their version. */
  clashes: Change[];
  /** My new rules whose numbers they took first. */
  renumbered: { from: string; to: string }[];
}

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** Takes each field from whoever changed it. Lists of phrases get both sides' additions and removals. */
function mergeValue(base: unknown, mine: unknown, theirs: unknown, winner: Side): unknown {
  if (same(mine, base)) return theirs;
  if (same(theirs, base)) return mine;
  if (Array.isArray(mine) || Array.isArray(theirs)) {
    const [old = [], my = [], their = []] = [base, mine, theirs] as (string[] | undefined)[];
    return [...new Set([...their, ...my])].filter(
      (phrase) => !old.includes(phrase) || (my.includes(phrase) && their.includes(phrase)),
    );
  }
  if (!isFields(mine) || !isFields(theirs)) return winner === 'mine' ? mine : theirs;
  const old = isFields(base) ? base : {};
  const fields = Object.keys({ ...theirs, ...mine }).map((name) => [
    name,
    mergeValue(old[name], mine[name], theirs[name], winner),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

function mergeEntries<Entry extends { id: string }>(
  sides: [base: Entry[], mine: Entry[], theirs: Entry[]],
  winnerOf: (id: string) => Side,
): Entry[] {
  const [, mine, theirs] = sides;
  return [...new Set([...theirs, ...mine].map(({ id }) => id))].flatMap((id) => {
    const [old, my, their] = sides.map((entries) => entries.find((entry) => entry.id === id));
    return (mergeValue(old, my, their, winnerOf(id)) as Entry | undefined) ?? [];
  });
}

/** Two people who each add a rule are offered the same free number. */
function renumber(base: Rule[], mine: Rule[], theirs: Rule[]): { rules: Rule[]; renumbered: Merged['renumbered'] } {
  const taken = [...base, ...mine, ...theirs].map(({ id }) => ({ id }));
  const renumbered: Merged['renumbered'] = [];
  const rules = mine.map((rule) => {
    const rival = theirs.find(({ id }) => id === rule.id);
    if (!rival || same(rival, rule) || base.some(({ id }) => id === rule.id)) return rule;
    const id = nextRuleId(rule.category ?? 'risk', [rule], taken);
    taken.push({ id });
    renumbered.push({ from: rule.id, to: id });
    return { ...rule, id };
  });
  return { rules, renumbered };
}

/** Joins two edits of `base`. Where both set one field, or one removed what the other edited, `winnerOf` decides. */
export function mergePacks(
  base: RulePack,
  mine: RulePack,
  theirs: RulePack,
  winnerOf: (part: Change['part'], id: string) => Side,
): Merged {
  const { rules: myRules, renumbered } = renumber(base.rules, mine.rules, theirs.rules);

  function join(winner: typeof winnerOf): RulePack {
    return {
      minLength: mergeValue(base.minLength, mine.minLength, theirs.minLength, winner('minLength', '')) as number,
      categories: mergeEntries([base.categories, mine.categories, theirs.categories], (id) => winner('categories', id)),
      rules: mergeEntries([base.rules, myRules, theirs.rules], (id) => winner('rules', id)),
    };
  }

  const pack = join(winnerOf);
  // A category that one side removed stays for as long as a rule of the other side gives it.
  for (const category of [...theirs.categories, ...mine.categories]) {
    const isGone = !pack.categories.some(({ id }) => id === category.id);
    if (isGone && pack.rules.some((rule) => rule.category === category.id)) pack.categories.push(category);
  }
  const clashes = changesBetween(
    join(() => 'theirs'),
    join(() => 'mine'),
  );
  return { pack, clashes, renumbered };
}
