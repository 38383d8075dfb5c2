import type { Span } from '@/lib/kernel/suggestion';

export const MAX_QUOTES = 5;
const QUOTE_CHARS = 120;

/** The words at these spans, exactly as the description has them: few, short, and each only once. */
export function quotesAt(description: string, spans: Span[]): string[] {
  const quotes = new Map<string, string>();
  for (const [start, end] of spans) {
    // A `*` or a run of gaps can make a span of any length. The cut must not leave half of a character.
    const quote = description.slice(start, Math.min(end, start + QUOTE_CHARS)).replace(/[\ud800-\udbff]$/, '');
    const key = quote.toLowerCase();
    if (!quotes.has(key)) quotes.set(key, quote);
    if (quotes.size === MAX_QUOTES) break;
  }
  return [...quotes.values()];
}
