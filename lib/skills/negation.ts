import type { Span } from '@/lib/kernel/suggestion';

const LOOK_BACK_CHARS = 32;

/** A negation, then at most three words or four Chinese characters, with no punctuation to end the clause. */
const ENDS_NEGATED =
  /(?:\b(?:no|not|never|without|cannot)|n['’]t)(?:\s+[\w'’]+){0,3}\s+$|(?:[不没沒未唔冇]|[无無][需须須]|[并並]非)[\u4e00-\u9fff]{0,4}$/i;

/**
 * Whether a negation stands just before one of these spans, which are in reading order. One inside a span does not
 * count: there the rule asked for it, as in "not arrived".
 */
export function followsNegation(description: string, spans: Span[]): boolean {
  return spans.some(([start], at) => {
    const from = Math.max(start - LOOK_BACK_CHARS, spans[at - 1]?.[1] ?? 0);
    return ENDS_NEGATED.test(description.slice(from, start));
  });
}
