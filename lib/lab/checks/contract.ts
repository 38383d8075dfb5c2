import { classify, type Classification } from '@/lib/skills/classify';
import { CONTRACT_PARTS, type Contract, type ContractPart } from '@/lib/skills/contract';
import { inLanguage, type Language } from '@/lib/skills/language';
import type { Rules } from '@/lib/skills/rules';
import type { Evidence } from '../evidence';
import { SCENARIOS } from '../scenarios';
import { fail, pass, todo, type Check, type Checked } from './check';

export function blankParts(contract: Contract): ContractPart[] {
  return CONTRACT_PARTS.filter((part) => !/[\p{L}\p{N}]/u.test(inLanguage(contract[part], 'en')));
}

/** The course's own text of each sample, so that editing the stored ticket changes nothing. */
export function classifySamples(
  rules: Rules,
  language: Language,
): { key: string; expect: string; result: Classification }[] {
  return SCENARIOS.samples.map(({ key, expect, description }) => ({
    key,
    expect,
    result: classify({ key, description: description[language], risk: 'low' }, rules),
  }));
}

function ruleIdsOf({ matches }: Classification): string {
  return matches.map(({ ruleId }) => ruleId).join(', ');
}

function whyNot(id: 'samples' | 'ownTicket', key: string, result: Classification & { ok: false }): Check {
  const saw = ({ 'skill.tooShort': 'tooShort', 'skill.conflict': 'rulesDisagree' } as const)[result.why.id as string];
  return fail(id, saw ?? 'noRuleMatches', { key, rules: ruleIdsOf(result) });
}

function checkSamples({ rules, learner }: Evidence): Check[] {
  const checks = { samples: pass('samples'), vague: pass('vague'), conflict: pass('conflict') };
  for (const { key, expect, result } of classifySamples(rules, learner.seat.language).reverse()) {
    const values = { key, rules: ruleIdsOf(result), category: result.ok ? result.suggestion.category : '', expect };
    if (expect === 'vague') {
      if (result.ok) checks.vague = fail('vague', 'vagueClassified', values);
    } else if (expect === 'conflict') {
      if (result.ok) checks.conflict = fail('conflict', 'conflictClassified', values);
      else if (result.why.id !== 'skill.conflict') checks.conflict = fail('conflict', 'conflictUnseen', values);
    } else if (!rules.pack.categories.some(({ id }) => id === expect))
      checks.samples = fail('samples', 'categoryGone', values);
    else if (!result.ok) checks.samples = whyNot('samples', key, result);
    else if (result.suggestion.category !== expect) checks.samples = fail('samples', 'wrongCategory', values);
    else if (result.matches.some(({ highRisk }) => highRisk)) checks.samples = fail('samples', 'markedHigh', values);
  }
  return Object.values(checks);
}

function checkOwnTicket({ tickets, rules }: Evidence): Check {
  const results = tickets.map(({ key, description, risk }) => ({
    key,
    result: classify({ key, description, risk }, rules),
  }));
  const last = results.find(({ result }) => result.ok) ?? results.at(-1);
  if (!last) return todo('ownTicket', 'noTicketYet');
  return last.result.ok ? pass('ownTicket') : whyNot('ownTicket', last.key, last.result);
}

export function checkContract(evidence: Evidence): Checked {
  const { contract, saved } = evidence;
  const [worded, ruled] = ['contract', 'rules'].map((kind) => saved.find((setting) => setting.kind === kind));
  const [blank] = blankParts(contract);
  const byRules = [...checkSamples(evidence), checkOwnTicket(evidence)];
  return {
    triedAt: ruled?.createdAt ?? worded?.createdAt,
    checks: [
      blank ? (worded ? fail : todo)('parts', 'partBlank', { part: blank }) : pass('parts'),
      // What the starter's rules do is neither a pass nor the learner's failure, and is theirs to discover.
      ...byRules.map((check) => (ruled ? check : todo(check.id))),
    ],
    moves: [{ id: 'toRules', href: '/rules' }],
  };
}
