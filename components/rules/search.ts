import { fold } from '@/lib/kernel/text';
import { PHRASE_LISTS } from '@/lib/skills/pack';
import type { DraftCategory, DraftRule } from './draft/draft';

export type Search = (text: string) => boolean;

/** Finds part of a text, whatever its case or width. "refunded" also finds the phrase refund*. */
export function searchFor(query: string): Search | undefined {
  const wanted = fold(query).trim();
  if (!wanted) return undefined;
  return (text) => {
    const folded = fold(text);
    return folded.includes(wanted) || (folded.endsWith('*') && wanted.startsWith(folded.slice(0, -1)));
  };
}

export function findsRule(search: Search, rule: DraftRule): boolean {
  return search(rule.id) || PHRASE_LISTS.some((list) => rule[list]?.some(search));
}

export function findsCategory(search: Search, { id, label }: DraftCategory): boolean {
  return [id, label.en ?? '', label.zh ?? ''].some(search);
}
