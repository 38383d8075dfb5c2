import type { Span } from '@/lib/kernel/suggestion';
import { foldText, type FoldedText } from './folded-text';
import { PHRASE_LISTS, type PhraseList, type Rule, type RulePack } from './pack';
import { addPhrase, findPhrases, type PhraseIndex } from './phrase-index';
import { mergeSpans } from './spans';

interface PhraseUse {
  /** The rule's place in the pack. */
  position: number;
  list: PhraseList;
}

/** One version of a pack, ready to match. */
export interface Rules {
  pack: RulePack;
  version: number;
  index: PhraseIndex<PhraseUse>;
}

export interface RuleMatch {
  ruleId: string;
  category?: string;
  strength: Rule['strength'];
  highRisk: boolean;
  /** The first few places where the rule's phrases stand in the description, in reading order. */
  spans: Span[];
}

type Sightings = Record<PhraseList, Span[]>;

const SPANS_PER_LIST = 3;

export function compileRules(pack: RulePack, version: number): Rules {
  const index: PhraseIndex<PhraseUse> = {};
  for (const [position, rule] of pack.rules.entries()) {
    for (const list of PHRASE_LISTS) {
      const use = { position, list };
      for (const phrase of rule[list] ?? []) addPhrase(index, phrase, use);
    }
  }
  return { pack, version, index };
}

/** Every rule that matches, in the order of the pack. */
export function matchRules(rules: Rules, description: string): RuleMatch[] {
  return matchFolded(rules, foldText(description));
}

export function matchFolded({ pack, index }: Rules, description: FoldedText): RuleMatch[] {
  const sighted = new Map<number, Sightings>();
  for (const [uses, spans] of findPhrases(index, description)) {
    for (const { position, list } of uses) {
      let sightings = sighted.get(position);
      if (!sightings) sighted.set(position, (sightings = { any: [], also: [], unless: [] }));
      sightings[list].push(...spans);
    }
  }
  return [...sighted]
    .filter(([position, sightings]) => holds(pack.rules[position]!, sightings))
    .sort(([a], [b]) => a - b)
    .map(([position, sightings]) => describeMatch(pack.rules[position]!, sightings));
}

function holds(rule: Rule, { any, also, unless }: Sightings): boolean {
  return any.length > 0 && (also.length > 0 || !rule.also?.length) && unless.length === 0;
}

function describeMatch({ id, category, strength, risk }: Rule, { any, also }: Sightings): RuleMatch {
  // Each list is cut by itself, so that both halves of the reason are always shown.
  const spans = mergeSpans([...firstFew(any), ...firstFew(also)]);
  return { ruleId: id, category, strength, highRisk: risk === 'high', spans };
}

function firstFew(spans: Span[]): Span[] {
  return mergeSpans(spans).slice(0, SPANS_PER_LIST);
}
