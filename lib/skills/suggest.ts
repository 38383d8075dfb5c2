import { LIMITS } from '@/lib/kernel/limits';
import type { Evidence, Suggestion } from '@/lib/kernel/suggestion';
import { confidenceIn, confidenceNote, type Confidence, type Grounds } from './confidence';
import { inLanguage, type Language } from './language';
import { followsNegation } from './negation';
import type { Category, RulePack } from './pack';
import { MAX_QUOTES, quotesAt } from './quotes';
import type { RuleMatch } from './rules';
import { mergeSpans } from './spans';

const MAX_CITED_RULES = LIMITS.evidencePieces - MAX_QUOTES;

interface Reading {
  description: string;
  language: Language;
  matches: RuleMatch[];
}

/** Puts the case for the category that the rules chose. */
export function suggest(
  pack: RulePack,
  category: Category,
  { description, language, matches }: Reading,
): { suggestion: Suggestion; confidence: Confidence } {
  const own = matches.filter((match) => match.category === category.id);
  const strong = own.filter(({ strength }) => strength === 'strong');
  const cited = [...strong, ...own.filter(({ strength }) => strength === 'weak')].slice(0, MAX_CITED_RULES);
  const risky = matches.filter(({ highRisk }) => highRisk).slice(0, MAX_CITED_RULES);
  const spans = mergeSpans(cited.flatMap((match) => match.spans));
  const quotes = quotesAt(description, spans);

  const grounds: Grounds = {
    category: inLanguage(category.label, language),
    ruleIds: cited.map(({ ruleId }) => ruleId),
    onlyWeak: strong.length === 0,
    clues: quotes.length,
    negated: followsNegation(description, spans),
    rivals: pack.categories
      .filter(({ id }) => id !== category.id && matches.some((match) => match.category === id))
      .map(({ label }) => inLanguage(label, language)),
    highRiskRuleIds: risky.map(({ ruleId }) => ruleId),
  };

  // What to do about a danger comes before what to do about the request. A weak rule never overrides a strong one.
  const urgent = recommendationOf(pack, risky, language);
  const usual =
    recommendationOf(pack, strong.length > 0 ? strong : own, language) ?? inLanguage(category.recommendation, language);

  return {
    confidence: confidenceIn(grounds),
    suggestion: {
      category: category.id,
      recommendation: urgent && urgent !== usual ? `${urgent}\n${usual}` : usual,
      confidenceNote: confidenceNote(grounds, language),
      evidence: [
        ...grounds.ruleIds.map((ruleId): Evidence => ({ kind: 'rule', ruleId })),
        ...quotes.map((text): Evidence => ({ kind: 'quote', text })),
      ],
    },
  };
}

/** The recommendation of the first of these rules that has its own. */
function recommendationOf(pack: RulePack, matches: RuleMatch[], language: Language): string | undefined {
  for (const { ruleId } of matches) {
    const recommendation = pack.rules.find(({ id }) => id === ruleId)?.recommendation;
    if (recommendation) return inLanguage(recommendation, language);
  }
  return undefined;
}
