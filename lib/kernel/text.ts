import { z } from 'zod';
import { LIMITS } from './limits';

/** Lone surrogates have no UTF-8 form and no digest, and PostgreSQL cannot store a NUL. */
export function isStorable(value: string): boolean {
  return value.isWellFormed() && !value.includes('\0');
}

/** Any storable text up to a length, the empty text included. */
export function anyText(maxChars: number): z.ZodString {
  return z.string().max(maxChars, { abort: true }).refine(isStorable, 'input.notStorable');
}

/** Storable text that says something. */
export function text(maxChars: number): z.ZodString {
  return anyText(maxChars).refine((value) => value.trim() !== '', 'input.blank');
}

export const reasonSchema = text(LIMITS.reasonChars);
export const idSchema = text(LIMITS.fileNameBytes);

/** More marks on one letter than a file name has room for. No language needs over 30 (UAX 15). */
const PILED_MARKS = /([\p{M}\uff9e\uff9f]{128})[\p{M}\uff9e\uff9f]+/gu;

/** For text of any length that is about to be normalised, which takes quadratic time on a run of combining marks. */
export function withoutPiledMarks(value: string): string {
  return value.length > 128 ? value.replace(PILED_MARKS, '$1') : value;
}

/** The form in which two spellings count as one name: case, width and invisible characters are folded away. */
export function fold(value: string): string {
  return withoutPiledMarks(value.replace(/\p{Default_Ignorable_Code_Point}/gu, ''))
    .normalize('NFKC')
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize('NFC');
}

/** Shortens to at most `maxChars` characters and a mark, never through the middle of one. */
export function shorten(value: string, maxChars: number): string {
  return value.length <= maxChars ? value : `${value.slice(0, maxChars).replace(/[\ud800-\udbff]$/, '')}…`;
}
