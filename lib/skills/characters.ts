import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import { fold } from '@/lib/kernel/text';

/**
 * What a character is to the matcher. A `letter` or a `joiner` (a digit or an accent) is part of a word, an
 * `ideograph` stands by itself, a `gap` only separates words, and a `sign` is anything else that can be seen.
 */
export type CharacterKind = 'letter' | 'joiner' | 'ideograph' | 'gap' | 'sign';

const APOSTROPHE = /[‘’‛ʼ´`′]/;
const GAP = /[\p{White_Space}\p{Dash}]/u;
// These scripts put no space between words, so a phrase in them may start and end anywhere.
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}ー]/u;

export function kindOf(character: string): CharacterKind {
  if (GAP.test(character)) return 'gap';
  if (IDEOGRAPH.test(character)) return 'ideograph';
  if (/\p{L}/u.test(character)) return 'letter';
  return /[\p{N}\p{M}]/u.test(character) ? 'joiner' : 'sign';
}

export function isInWord(kind: CharacterKind | undefined): boolean {
  return kind === 'letter' || kind === 'joiner';
}

/**
 * What one character is compared as: nothing if it is invisible, and otherwise without its case and width.
 * Accents are split off, so that "é" comes out the same whether it was typed as one character or as two.
 */
export function foldCharacter(character: string): string[] {
  if (GAP.test(character)) return [' '];
  if (APOSTROPHE.test(character)) return ["'"];
  return findHiddenCharacters(character).length > 0 ? [] : [...fold(character).normalize('NFD')];
}
