import { LANGUAGES, type Bilingual } from '@/lib/skills/language';
import type { Category, Rule, RulePack } from '@/lib/skills/pack';

/** While it is being typed an id may be empty or repeated, so each entry is known by a key that never changes. */
export interface DraftCategory extends Category {
  key: string;
}

export interface DraftRule extends Omit<Rule, 'category'> {
  key: string;
  categoryKey?: string;
}

export interface Draft {
  minLength: number;
  categories: DraftCategory[];
  rules: DraftRule[];
}

/** Keys are also the entries' addresses on the page, as in /rules#rule-BILL-01. */
export function categoryKey(id: string): string {
  return `category-${id}`;
}

export function ruleKey(id: string): string {
  return `rule-${id}`;
}

export function toDraft({ minLength, categories, rules }: RulePack): Draft {
  return {
    minLength,
    categories: categories.map((category) => ({ ...category, key: categoryKey(category.id) })),
    rules: rules.map(({ category, ...rule }) => ({
      ...rule,
      key: ruleKey(rule.id),
      categoryKey: category === undefined ? undefined : categoryKey(category),
    })),
  };
}

function written(texts: Bilingual = {}): Bilingual {
  return Object.fromEntries(
    LANGUAGES.map((language) => [language, texts[language]?.trim()]).filter(([, text]) => text),
  );
}

/** The pack that saving would store. Optional fields that were left empty are left out. */
export function toPack({ minLength, categories, rules }: Draft): RulePack {
  const ids = new Map(categories.map(({ key, id }) => [key, id]));
  return {
    minLength,
    categories: categories.map(({ id, label, recommendation }) => ({
      id,
      label: written(label),
      recommendation: written(recommendation),
    })),
    rules: rules.map(({ id, categoryKey, strength, risk, any, also, unless, recommendation }) => {
      const own = written(recommendation);
      return {
        id,
        ...(categoryKey && { category: ids.get(categoryKey) }),
        strength,
        ...(risk && { risk }),
        any,
        ...(also?.length ? { also } : {}),
        ...(unless?.length ? { unless } : {}),
        ...((own.en || own.zh) && { recommendation: own }),
      };
    }),
  };
}

/** A stored pack as it comes out of the editor untouched, so that only real edits count as changes. */
export function tidy(pack: RulePack): RulePack {
  return toPack(toDraft(pack));
}
