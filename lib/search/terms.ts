import type { TermQuery } from '@/lib/kernel/search';
import { foldText } from '@/lib/skills/folded-text';

/** Longer words are cut to this, in the text and in the query alike. */
const TERM_CHARS = 48;
/** A shorter start fits so many words that it says nothing, and is slow to look up. */
const LEAST_PREFIX_CHARS = 3;
/**
 * Room for the longest ticket. An entry is made under the write lock, which a file of a megabyte would hold for a
 * noticeable time, and PostgreSQL indexes at most a megabyte of terms.
 */
export const INDEXED_CHARS = 120_000;
const [FIRST_ACCENT, LAST_ACCENT] = [0x300, 0x36f];

type Cut = 'word' | 'character' | 'pair';

/**
 * Cuts text, folded as the classification rules fold it, into words without their accents. Chinese has no spaces to
 * cut at, so each character is a term, and so is each two in a row.
 */
export function cutTerms(text: string, take: (term: string, start: number, end: number, cut: Cut) => void): void {
  const { characters, starts, ends } = foldText(text);
  let [word, wordStart, previous] = ['', 0, ''];
  for (let at = 0; at <= characters.length; at++) {
    const character = characters[at];
    if (character?.inWord) {
      if (word === '') wordStart = starts[at] ?? 0;
      const isAccent = character.code >= FIRST_ACCENT && character.code <= LAST_ACCENT;
      if (!isAccent && word.length < TERM_CHARS) word += String.fromCodePoint(character.code);
    } else if (word !== '') {
      take(word, wordStart, ends[at - 1] ?? 0, 'word');
      word = '';
    }
    const ideograph = character?.kind === 'ideograph' ? String.fromCodePoint(character.code) : '';
    if (ideograph) take(ideograph, starts[at] ?? 0, ends[at] ?? 0, 'character');
    if (ideograph && previous) take(previous + ideograph, starts[at - 1] ?? 0, ends[at] ?? 0, 'pair');
    previous = ideograph;
  }
}

/** What an entry stores: each term of these texts, once. Past the limit, it is the ends of the longest that go unread. */
export function termsOf(texts: string[]): string {
  const terms = new Set<string>();
  let charsLeft = INDEXED_CHARS;
  for (const text of texts.toSorted((a, b) => a.length - b.length)) {
    cutTerms(text.slice(0, Math.max(charsLeft, 0)), (term) => void terms.add(term));
    charsLeft -= text.length;
  }
  return [...terms].join(' ');
}

/** What was typed, as terms. Its last word may be unfinished. Text with no letter or digit gives none. */
export function queryOf(typed: string): TermQuery | undefined {
  const cuts: { term: string; cut: Cut }[] = [];
  // Folding joins Chinese across a space, but here a space means two words that may stand apart.
  for (const piece of typed.split(/\s+/)) {
    cutTerms(piece, (term, _start, _end, cut) => {
      // A pair says all that its two characters do.
      while (cut === 'pair' && cuts.at(-1)?.cut === 'character' && term.includes(cuts.at(-1)?.term ?? '')) cuts.pop();
      cuts.push({ term, cut });
    });
  }
  const last = cuts.at(-1);
  return (
    last && {
      terms: cuts.map(({ term }) => term),
      lastIsPrefix: last.cut === 'word' && last.term.length >= LEAST_PREFIX_CHARS,
    }
  );
}
