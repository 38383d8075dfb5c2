import type { Finding } from '@/lib/kernel/phrase';
import type { Suggestion } from '@/lib/kernel/suggestion';
import type { Risk } from '@/lib/kernel/ticket';
import type { Confidence } from './confidence';
import { foldText } from './folded-text';
import { measure } from './measure';
import type { Category } from './pack';
import { matchFolded, type RuleMatch, type Rules } from './rules';
import { suggest } from './suggest';

/** All that the skill is handed. */
export interface SkillInput {
  key: string;
  description: string;
  risk: Risk | null;
}

/** `matches` is there on failure too: a ticket that cannot be classified may still be high risk. */
export type Classification = { matches: RuleMatch[] } & (
  { ok: true; suggestion: Suggestion; confidence: Confidence } | { ok: false; why: Finding }
);

const RULES_NAMED_PER_CATEGORY = 3;

/** Gives the one category that the rules agree on, or says why there is none. It has no effect and keeps nothing. */
export function classify({ description }: SkillInput, rules: Rules): Classification {
  const { pack } = rules;
  const folded = foldText(description);
  const matches = matchFolded(rules, folded);
  const { length, language } = measure(folded);
  if (length < pack.minLength) {
    return { matches, ok: false, why: { id: 'skill.tooShort', values: { length, minimum: pack.minLength } } };
  }

  const deciding = decidingMatches(matches);
  const candidates = pack.categories.filter(({ id }) => deciding.some(({ category }) => category === id));
  const [category] = candidates;
  if (!category) return { matches, ok: false, why: { id: 'skill.unmatched' } };
  if (candidates.length > 1) return { matches, ok: false, why: conflictBetween(candidates, deciding) };
  return { matches, ok: true, ...suggest(pack, category, { description, language, matches }) };
}

/** Weak rules have a say only when no strong rule gives a category. */
function decidingMatches(matches: RuleMatch[]): RuleMatch[] {
  const strong = matches.filter(({ category, strength }) => category !== undefined && strength === 'strong');
  return strong.length > 0 ? strong : matches;
}

function conflictBetween(categories: Category[], matches: RuleMatch[]): Finding {
  const sides = categories.map(({ id }) => {
    const own = matches.filter(({ category }) => category === id).slice(0, RULES_NAMED_PER_CATEGORY);
    return `${own.map(({ ruleId }) => ruleId).join(', ')} (${id})`;
  });
  return { id: 'skill.conflict', values: { rules: sides.join('; ') } };
}
