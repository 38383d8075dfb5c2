import type { Span } from '@/lib/kernel/suggestion';
import { foldText, type FoldedText } from './folded-text';

/** A trie of folded phrases. Each node stands for the phrase that leads to it, and lists what that phrase is used for. */
export interface PhraseIndex<Use> {
  next?: Map<number, PhraseIndex<Use>>;
  /** Where the phrase goes on after a `*`. */
  anyEnding?: PhraseIndex<Use>;
  uses?: Use[];
}

/** For each phrase that is in a text, by its list of uses: the first few places where it stands. */
export type FoundPhrases<Use> = Map<Use[], Span[]>;

const STAR = '*'.charCodeAt(0);
const SPANS_PER_PHRASE = 3;

export function addPhrase<Use>(index: PhraseIndex<Use>, phrase: string, use: Use): void {
  let node = index;
  for (const { code } of foldText(phrase).characters) {
    if (code === STAR) {
      node = node.anyEnding ??= {};
      continue;
    }
    const next = (node.next ??= new Map());
    if (!next.has(code)) next.set(code, {});
    node = next.get(code);
  }
  (node.uses ??= []).push(use);
}

/** Walks the trie from each place where a phrase may start. No walk is longer than a phrase, so the time is linear. */
export function findPhrases<Use>(index: PhraseIndex<Use>, { characters, starts, ends }: FoldedText): FoundPhrases<Use> {
  const found: FoundPhrases<Use> = new Map();

  function splitsWord(at: number): boolean {
    return at > 0 && at < characters.length && characters[at]!.inWord && characters[at - 1]!.inWord;
  }

  function keep(uses: Use[], from: number, to: number): void {
    const spans = found.get(uses) ?? [];
    if (spans.length < SPANS_PER_PHRASE) found.set(uses, [...spans, [starts[from]!, ends[to - 1]!]]);
  }

  function walk(first: PhraseIndex<Use>, from: number, position: number): void {
    for (let at = position, node: PhraseIndex<Use> | undefined = first; at < characters.length;) {
      node = node.next?.get(characters[at++]!.code);
      if (!node) return;
      if (node.uses && !splitsWord(at)) keep(node.uses, from, at);
      if (node.anyEnding) finishWord(node.anyEnding, from, at);
    }
  }

  function finishWord(node: PhraseIndex<Use>, from: number, position: number): void {
    let at = position;
    while (splitsWord(at)) at += 1;
    if (node.uses) keep(node.uses, from, at);
    // In the phrase, `*` is a sign, so the gap after it was dropped. The text still has that gap.
    if (node.next) walk(node, from, characters[at]?.kind === 'gap' ? at + 1 : at);
  }

  for (let from = 0; from < characters.length; from += 1) {
    if (!splitsWord(from)) walk(index, from, from);
  }
  return found;
}
