import type { Finding, PhraseValues } from '@/lib/kernel/phrase';

/** A finding's values with each category id as its name. The log keeps ids, since names change and have a language. */
export function withCategoryNames({ id, values }: Finding, nameOf: (id: string) => string): PhraseValues {
  const named = { ...values };
  for (const name of ['category', 'gives']) if (name in named) named[name] = nameOf(String(named[name]));
  if (id === 'skill.conflict')
    named.rules = String(named.rules).replace(/\(([^()]+)\)/g, (_, category: string) => `(${nameOf(category)})`);
  return named;
}
