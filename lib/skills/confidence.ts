import type { Language } from './language';

export type Confidence = 'high' | 'medium' | 'low';

/** What speaks for a category, and what against. */
export interface Grounds {
  /** The category's label. */
  category: string;
  ruleIds: string[];
  onlyWeak: boolean;
  /** How many different wordings the rules found. */
  clues: number;
  negated: boolean;
  /** The labels of the other categories whose weak rules match. */
  rivals: string[];
  highRiskRuleIds: string[];
}

interface Wording {
  between: { items: string; sentences: string };
  level: Record<Confidence, string>;
  matched(category: string, ruleIds: string): string;
  onlyWeak: string;
  oneClue: string;
  negated: string;
  rivals(categories: string): string;
  highRisk(ruleIds: string): string;
  unseen: string;
}

// The note is stored and written to the result file in the ticket's language, not the reader's, so it is not a message.
const WORDING: Record<Language, Wording> = {
  en: {
    between: { items: ', ', sentences: ' ' },
    level: { high: 'High confidence.', medium: 'Medium confidence.', low: 'Low confidence.' },
    matched: (category, ruleIds) => `The wording points to “${category}” (${ruleIds}).`,
    onlyWeak: 'Only weak clues were found: they name the topic, not the problem.',
    oneClue: 'This rests on a single clue.',
    negated: 'A negation stands just before the matched words, and may reverse their meaning.',
    rivals: (categories) => `It also has words that belong to: ${categories}.`,
    highRisk: (ruleIds) => `It may be high risk (${ruleIds}).`,
    unseen: 'The skill saw no order, payment or account records, so what the ticket says is unchecked.',
  },
  zh: {
    between: { items: '、', sentences: '' },
    level: { high: '置信度高。', medium: '置信度中等。', low: '置信度低。' },
    matched: (category, ruleIds) => `描述的用词指向“${category}”（${ruleIds}）。`,
    onlyWeak: '只找到较弱的线索：能看出话题，看不出具体问题。',
    oneClue: '判断仅依据一条线索。',
    negated: '匹配的词语前有否定词，意思可能相反。',
    rivals: (categories) => `描述中也有属于其他分类的词语：${categories}。`,
    highRisk: (ruleIds) => `可能属于高风险（${ruleIds}）。`,
    unseen: 'Skill 看不到订单、支付或账户记录，工单所述情况未经核实。',
  },
};

export function confidenceIn({ onlyWeak, clues, negated, rivals }: Grounds): Confidence {
  if (onlyWeak) return 'low';
  return clues === 1 || negated || rivals.length > 0 ? 'medium' : 'high';
}

/** Says how sure the skill is, and names each thing that is uncertain. */
export function confidenceNote(grounds: Grounds, language: Language): string {
  const { category, ruleIds, onlyWeak, clues, negated, rivals, highRiskRuleIds } = grounds;
  const say = WORDING[language];
  const { items, sentences } = say.between;
  return [
    say.level[confidenceIn(grounds)],
    say.matched(category, ruleIds.join(items)),
    onlyWeak && say.onlyWeak,
    clues === 1 && say.oneClue,
    negated && say.negated,
    rivals.length > 0 && say.rivals(rivals.join(items)),
    highRiskRuleIds.length > 0 && say.highRisk(highRiskRuleIds.join(items)),
    say.unseen,
  ]
    .filter(Boolean)
    .join(sentences);
}
