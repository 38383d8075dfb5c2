import type { TermQuery } from '@/lib/kernel/search';
import type { Span } from '@/lib/kernel/suggestion';
import { cutTerms } from './terms';
import type { Passage } from './passages';

const EXCERPT_CHARS = 220;
const LEAD_CHARS = 50;
/** Finding the words takes as long as indexing them, so in a very long text only the start is marked. */
const MARKED_CHARS = 20_000;

/** A stretch of text, with the places where the query's terms stand. */
export interface Excerpt extends Passage {
  spans: Span[];
}

function mark(text: string, { terms, lastIsPrefix }: TermQuery): { spans: Span[]; found: number } {
  const prefix = lastIsPrefix ? terms.at(-1) : undefined;
  const spans: Span[] = [];
  const found = new Set<string>();
  cutTerms(text, (term, start, end) => {
    const wanted = terms.includes(term) ? term : prefix && term.startsWith(prefix) ? prefix : undefined;
    if (wanted === undefined) return;
    spans.push([start, end]);
    found.add(wanted);
  });
  return { spans, found: found.size };
}

function around({ label, text, spans }: Excerpt): Excerpt {
  const first = spans[0]?.[0] ?? 0;
  const lead = first < 2 * LEAD_CHARS ? 0 : first - LEAD_CHARS;
  // It starts at a word where there are words, and never inside a character.
  const start = lead && lead + text.slice(lead, first).search(/(?<=\s)|(?<=\p{sc=Han})|$/u);
  const shown = text.slice(start, start + EXCERPT_CHARS).replace(/[\ud800-\udbff]$/, '');
  const [before, after] = [start > 0 ? '…' : '', start + shown.length < text.length ? '…' : ''];
  const place = (at: number): number => Math.min(at - start, shown.length) + before.length;
  const inside = spans.filter(([from]) => from >= start && from < start + shown.length);
  return { label, text: before + shown + after, spans: inside.map(([from, to]) => [place(from), place(to)]) };
}

/** The passage with the most of the query's terms, around the first of them. In a tie the earlier one wins. */
export function excerptOf(passages: Passage[], query: TermQuery | undefined): Excerpt | undefined {
  let best: (Excerpt & { found: number }) | undefined;
  let charsLeft = MARKED_CHARS;
  for (const passage of passages) {
    const marked = query ? mark(passage.text.slice(0, charsLeft), query) : { spans: [], found: 0 };
    if (!best || marked.found > best.found) best = { ...passage, ...marked };
    if ((charsLeft -= passage.text.length) <= 0 || best.found === query?.terms.length) break;
  }
  return best && around(best);
}
