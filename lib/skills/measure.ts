import type { FoldedText } from './folded-text';
import type { Language } from './language';

/** A Chinese character says about as much as two Latin letters, or more. */
const LETTERS_PER_IDEOGRAPH = 2;

/** How much a description says, in letters, and in which language it should be answered. */
export function measure({ characters }: FoldedText): { length: number; language: Language } {
  let letters = 0;
  let ideographs = 0;
  let words = 0;
  let wordHasLetter = false;
  for (const { kind, inWord } of characters) {
    if (kind === 'ideograph') ideographs += 1;
    if (kind === 'letter') letters += 1;
    if (kind === 'letter' && !wordHasLetter) words += 1;
    wordHasLetter = kind === 'letter' || (wordHasLetter && inWord);
  }
  // Words, not letters, are weighed against characters: product names would make most Chinese tickets English.
  return { length: letters + LETTERS_PER_IDEOGRAPH * ideographs, language: ideographs > words ? 'zh' : 'en' };
}
