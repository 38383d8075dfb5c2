import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeFinding } from '@/lib/kernel/phrase';
import { suggestionSchema } from '@/lib/kernel/suggestion';
import { classify } from './classify';
import { rulePackSchema, type RulePack } from './pack';
import { compileRules, matchRules } from './rules';
import { SHIPPED_RULES } from './stored-rules';

const PACK: RulePack = rulePackSchema.parse({
  minLength: 8,
  categories: [
    { id: 'money', label: { en: 'Money', zh: '钱款' }, recommendation: { en: 'Check the books.', zh: '请查账。' } },
    { id: 'post', label: { en: 'Post' }, recommendation: { en: '', zh: '请查件。' } },
  ],
  rules: [
    { id: 'M-1', category: 'money', strength: 'strong', any: ['overcharg*', '多扣'] },
    { id: 'M-2', category: 'money', strength: 'weak', any: ['card'], recommendation: { en: 'Check the card.' } },
    { id: 'P-1', category: 'post', strength: 'strong', any: ['not arrived'] },
    { id: 'P-2', category: 'post', strength: 'weak', any: ['parcel'] },
    { id: 'X-1', risk: 'high', strength: 'strong', any: ['fire'], recommendation: { en: 'Call safety.' } },
  ],
});

function run(description: string, pack = PACK) {
  return classify({ key: 'T-1', description, risk: 'low' }, compileRules(pack, 1));
}

function suggested(description: string, pack = PACK) {
  const result = run(description, pack);
  if (!result.ok) throw new Error(describeFinding(result.why));
  return { ...result.suggestion, confidence: result.confidence };
}

test('strong rules of one category give it, with its rules and their words as evidence', () => {
  expect(suggested('My CARD was overcharged, yes, my card')).toEqual({
    category: 'money',
    confidence: 'high',
    recommendation: 'Check the books.',
    confidenceNote: expect.stringMatching(/^High confidence\..*M-1, M-2.*no order, payment or account records/),
    evidence: [
      { kind: 'rule', ruleId: 'M-1' },
      { kind: 'rule', ruleId: 'M-2' },
      { kind: 'quote', text: 'CARD' },
      { kind: 'quote', text: 'overcharged' },
    ],
  });
});

test.each([
  ['You overcharged me', 'medium', 'single clue'],
  ['My card was overcharged for the parcel', 'medium', 'belong to: Post'],
  ['My card wasn’t really overcharged', 'medium', 'negation'],
  ['About my card', 'low', 'Only weak clues'],
  ['其实并没有多扣', 'medium', '否定词'],
])('the note on “%s” names what is uncertain', (description, confidence, doubt) => {
  expect(suggested(description)).toMatchObject({ confidence, confidenceNote: expect.stringContaining(doubt) });
});

test('a negation that the rule asks for, or in another clause, raises no doubt', () => {
  expect(suggested('A not arrived parcel').confidence).toBe('high');
  expect(suggested('I am not happy. My card was overcharged').confidence).toBe('high');
});

test.each([
  ['help', { id: 'skill.tooShort', values: { length: 4, minimum: 8 } }],
  ['多扣了 123456 !!!', { id: 'skill.tooShort', values: { length: 6, minimum: 8 } }],
  ['Good morning to you', { id: 'skill.unmatched' }],
  [
    'Overcharged, and the parcel has not arrived',
    { id: 'skill.conflict', values: { rules: 'M-1 (money); P-1 (post)' } },
  ],
  ['A card in a parcel', { id: 'skill.conflict', values: { rules: 'M-2 (money); P-2 (post)' } }],
])('“%s” fails, and the finding repeats none of it', (description, why) => {
  expect(run(description)).toEqual({ ok: false, why, matches: expect.any(Array) });
});

test('a high-risk rule is reported whatever the outcome, and never picks the category', () => {
  for (const description of ['fire', 'There was a fire']) {
    expect(run(description)).toMatchObject({ ok: false, matches: [{ ruleId: 'X-1', highRisk: true }] });
  }
  expect(suggested('The card is on fire')).toMatchObject({
    category: 'money',
    recommendation: 'Call safety.\nCheck the card.',
    confidenceNote: expect.stringContaining('high risk (X-1)'),
  });
});

test('the answer is in the language of the ticket, or in the only one that the admin wrote', () => {
  expect(suggested('買 iPhone Pro Max 被多扣了錢')).toMatchObject({
    recommendation: '请查账。',
    confidenceNote: expect.stringContaining('钱款'),
  });
  expect(suggested('You overcharged my friend 张三').recommendation).toBe('Check the books.');
  expect(suggested('It has not arrived').recommendation).toBe('请查件。');
});

test('a suggestion stays within its limits, however many rules match and however long the match', () => {
  const rules = Array.from({ length: 200 }, (_, at) => ({ ...PACK.rules[0]!, id: `M-${at}` }));
  const { confidence, ...suggestion } = suggested(`overcharge${'d'.padEnd(50_001, '𝐝')}`, { ...PACK, rules });

  expect(suggestionSchema.parse(suggestion)).toEqual(suggestion);
  expect(confidence).toBe('medium');
});

const shipped = compileRules(SHIPPED_RULES, 1);
const phrases = fc.constantFrom(...SHIPPED_RULES.rules.flatMap(({ any, also = [] }) => [...any, ...also]));
const noise = fc.oneof(
  fc.constantFrom(' ', ' ', '，', '-', '\n', '\u200b', '’', 'ﬃ', '㍿', 'İ', '😀', '\u0301'),
  fc.string({ unit: 'binary', maxLength: 4 }),
);
const descriptions = fc.array(fc.tuple(phrases, noise), { maxLength: 8 }).map((parts) => parts.flat().join(''));
const SEEDED = { seed: 20270102, numRuns: 2000 };

test('spans lie in the description, quotes are in it, and cited rules match it', async () => {
  let suggestions = 0;
  await fc.assert(
    fc.property(descriptions, (description) => {
      const result = classify({ key: 'T-1', description, risk: null }, shipped);
      expect(result.matches).toEqual(matchRules(shipped, description));
      for (const [start, end] of result.matches.flatMap(({ spans }) => spans)) {
        expect(start >= 0 && start < end && end <= description.length).toBe(true);
        expect(description.slice(start, end).isWellFormed()).toBe(true);
      }
      if (!result.ok) return;
      suggestions += 1;
      const { category, evidence } = suggestionSchema.parse(result.suggestion);
      for (const piece of evidence) {
        if (piece.kind === 'quote') expect(description).toContain(piece.text);
        else expect(result.matches).toContainEqual(expect.objectContaining({ ruleId: piece.ruleId, category }));
      }
      expect(new Set(evidence.map(({ kind }) => kind))).toEqual(new Set(['rule', 'quote']));
    }),
    SEEDED,
  );
  expect(suggestions).toBeGreaterThan(SEEDED.numRuns / 10);
});

test('invisible characters and capitals never change which rules match', async () => {
  const ruleIds = (description: string) => matchRules(shipped, description).map(({ ruleId }) => ruleId);
  await fc.assert(
    fc.property(descriptions, (description) => {
      const disguised = [...description.replace(/[a-z]/g, (letter) => letter.toUpperCase())].join('\u2060');
      expect(ruleIds(disguised)).toEqual(ruleIds(description));
    }),
    SEEDED,
  );
});

test('any string gets an answer, even one with half a character in it', async () => {
  const units = fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit));
  await fc.assert(
    fc.property(fc.string({ unit: units }), (description) => {
      expect(classify({ key: 'T-1', description, risk: null }, shipped)).toHaveProperty('ok');
    }),
    SEEDED,
  );
});
