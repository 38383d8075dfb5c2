import type { Bilingual } from '@/lib/skills/language';
import { PACK_LIMITS } from '@/lib/skills/pack';

interface Named {
  id: string;
}

const NUMBERED = /^(.+)-(\d{1,6})$/;
const PREFIX_LETTERS = 4;
/** Room for what makes an id unique. */
const SUFFIX_CHARS = 7;

/** "Gift cards" gives gift_cards. A name with no Latin letters gives category_1, category_2 and so on. */
export function suggestCategoryId({ en, zh }: Bilingual, taken: Named[]): string {
  const name = en?.trim() || zh?.trim();
  if (!name) return '';
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const stem = plain
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^[^a-z]+/, '')
    .slice(0, PACK_LIMITS.idChars - SUFFIX_CHARS)
    .replace(/_$/, '');
  for (let number = 1; ; number += 1) {
    const id = stem && number === 1 ? stem : `${stem || 'category'}_${number}`;
    if (!taken.some((other) => other.id === id)) return id;
  }
}

/** Goes on from the highest number in the siblings' series, or starts a series from the category's id. */
export function nextRuleId(categoryId: string, siblings: Named[], taken: Named[]): string {
  const series = siblings.map(({ id }) => NUMBERED.exec(id)?.[1]).find(Boolean);
  const letters = /[a-z]+/.exec(categoryId)?.[0].slice(0, PREFIX_LETTERS).toUpperCase();
  const prefix = series?.slice(0, PACK_LIMITS.idChars - SUFFIX_CHARS) ?? letters ?? 'RULE';
  const numbers = taken.map(({ id }) => NUMBERED.exec(id)).map((parts) => (parts?.[1] === prefix ? +parts[2]! : 0));
  return `${prefix}-${String(Math.max(0, ...numbers) + 1).padStart(2, '0')}`;
}
