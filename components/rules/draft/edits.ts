import { fold } from '@/lib/kernel/text';
import type { Draft, DraftCategory, DraftRule } from './draft';
import { nextRuleId, suggestCategoryId } from './ids';

export function addCategory(draft: Draft, key: string): Draft {
  return { ...draft, categories: [...draft.categories, { key, id: '', label: {}, recommendation: {} }] };
}

export function changeCategory(draft: Draft, key: string, change: Partial<DraftCategory>): Draft {
  return { ...draft, categories: draft.categories.map((each) => (each.key === key ? { ...each, ...change } : each)) };
}

/** Its rules go to `heirKey`. With no heir they are removed, except that a danger is still looked for. */
export function removeCategory(draft: Draft, key: string, heirKey?: string): Draft {
  return {
    ...draft,
    categories: draft.categories.filter((category) => category.key !== key),
    rules: draft.rules.flatMap((rule) => {
      if (rule.categoryKey !== key) return [rule];
      return heirKey || rule.risk ? [{ ...rule, categoryKey: heirKey }] : [];
    }),
  };
}

/** Adds those of these categories whose name none has yet. With `alone`, every other category goes. */
export function adoptCategories(draft: Draft, wanted: Omit<DraftCategory, 'id'>[], alone: boolean): Draft {
  const namesOf = ({ label, id = '' }: Partial<DraftCategory>): string[] =>
    [id, ...Object.values(label ?? {})].filter(Boolean).map(fold);
  const isAmong = (categories: Partial<DraftCategory>[], one: Partial<DraftCategory>): boolean =>
    categories.flatMap(namesOf).some((name) => namesOf(one).includes(name));

  let next = draft;
  for (const category of alone ? draft.categories : [])
    if (!isAmong(wanted, category)) next = removeCategory(next, category.key);
  for (const category of wanted) {
    if (isAmong(next.categories, category)) continue;
    // Earlier results cite the id of a category that has just gone, so it is not given to another.
    const id = suggestCategoryId(category.label, [...draft.categories, ...next.categories]);
    next = { ...next, categories: [...next.categories, { ...category, id }] };
  }
  return next;
}

/** `reserved` holds the saved rules: cards cite their ids, so one that was just removed is not offered again. */
export function suggestRuleId(draft: Draft, reserved: { id: string }[], categoryKey?: string): string {
  const siblings = draft.rules.filter((rule) => rule.categoryKey === categoryKey);
  const name = categoryKey ? draft.categories.find(({ key }) => key === categoryKey)?.id : 'risk';
  return nextRuleId(name ?? '', siblings, [...draft.rules, ...reserved]);
}

/** A rule that is added under no category marks high risk, which is all that is left for it to say. */
export function addRule(draft: Draft, rule: Pick<DraftRule, 'key' | 'id' | 'categoryKey'>): Draft {
  const risk = rule.categoryKey ? undefined : 'high';
  return { ...draft, rules: [...draft.rules, { ...rule, strength: 'strong', risk, any: [] }] };
}

export function changeRule(draft: Draft, key: string, change: Partial<DraftRule>): Draft {
  return { ...draft, rules: draft.rules.map((each) => (each.key === key ? { ...each, ...change } : each)) };
}

export function removeRule(draft: Draft, key: string): Draft {
  return { ...draft, rules: draft.rules.filter((rule) => rule.key !== key) };
}
