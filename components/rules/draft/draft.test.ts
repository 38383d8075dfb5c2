import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/kernel/limits';
import { PACK_LIMITS, type Rule, type RulePack } from '@/lib/skills/pack';
import { SHIPPED_RULES } from '@/lib/skills/stored-rules';
import { changesBetween } from './changes';
import { tidy, toDraft, toPack } from './draft';
import { removeCategory, removeRule, suggestRuleId } from './edits';
import { suggestCategoryId } from './ids';
import { mergePacks } from './merge';
import { findMistakes, PACK_BYTES } from './mistakes';
import { readPhrases, writePhrases } from './phrases';

const category = (id: string) => ({ id, label: { en: id }, recommendation: { en: 'Pass it on.' } });
const rule = (id: string, more: Partial<Rule> = {}): Rule => ({
  id,
  category: 'billing',
  strength: 'strong',
  any: ['invoice', 'receipt'],
  ...more,
});
const packOf = (rules: Rule[], ids = ['billing', 'jobs']): RulePack => ({
  minLength: 8,
  categories: ids.map(category),
  rules,
});
const BASE = packOf([rule('BILL-01')]);

test('the shipped pack goes through the editor unchanged and without a mistake', () => {
  expect(changesBetween(SHIPPED_RULES, tidy(SHIPPED_RULES))).toEqual([]);
  expect(findMistakes(toDraft(SHIPPED_RULES))).toEqual([]);
});

test('phrases are parted by lines and by commas of either script, unless they are quoted', () => {
  expect(readPhrases('gift card, voucher\r\n礼品卡，代金券、 voucher ,\n\n "sorry, but" , 5" screen')).toEqual([
    'gift card',
    'voucher',
    '礼品卡',
    '代金券',
    'sorry, but',
    '5" screen',
  ]);
});

test('any list of phrases survives being written out and read back', async () => {
  const phrase = fc.string({ unit: fc.constantFrom(...'ab ,，、"*') }).map((text) => text.trim());
  await fc.assert(
    fc.property(fc.uniqueArray(phrase.filter(Boolean)), (phrases) => {
      expect(readPhrases(writePhrases(phrases))).toEqual(phrases);
    }),
  );
});

test.each([
  [{ en: 'Gift cards & cafés!' }, 'gift_cards_cafes'],
  [{ en: 'Billing' }, 'billing_2'],
  [{ en: '24h support' }, 'h_support'],
  [{ zh: '招聘' }, 'category_1'],
  [{}, ''],
])('the name %j suggests the id %j', (label, id) => {
  expect(suggestCategoryId(label, BASE.categories)).toBe(id);
});

test('a new rule goes on from the highest number, even one that the draft has removed', () => {
  const saved = packOf([rule('PAY-01'), rule('PAY-09')]);
  const draft = removeRule(toDraft(saved), 'rule-PAY-09');

  expect(suggestRuleId(draft, saved.rules, 'category-billing')).toBe('PAY-10');
  expect(suggestRuleId(draft, saved.rules, 'category-jobs')).toBe('JOBS-01');
  expect(suggestRuleId(draft, saved.rules)).toBe('RISK-01');
});

test('a removed category hands its rules on, or takes with it all but the high-risk ones', () => {
  const draft = toDraft(packOf([rule('BILL-01'), rule('BILL-02', { risk: 'high' })]));

  expect(toPack(removeCategory(draft, 'category-billing', 'category-jobs')).rules).toMatchObject([
    { category: 'jobs' },
    { category: 'jobs' },
  ]);
  expect(toPack(removeCategory(draft, 'category-billing')).rules).toEqual([
    rule('BILL-02', { category: undefined, risk: 'high' }),
  ]);
});

test('each mistake is placed at its entry and field', () => {
  const pack = packOf([rule('A', { unless: ['a*'] }), rule('B', { any: [] }), rule('C', { category: undefined })]);

  expect(findMistakes(toDraft({ ...pack, minLength: 0 }))).toMatchObject([
    { key: 'pack', field: 'minLength', id: 'minLength' },
    { key: 'rule-A', field: 'unless', id: 'misplacedStar', values: { seen: 'a*' } },
    { key: 'rule-B', field: 'any', id: 'noPhrases' },
    { key: 'rule-C', field: undefined, id: 'ruleSaysNothing' },
  ]);
});

test('a sound pack that is too large to post is a mistake, and any other fits beside the longest description', () => {
  const recommendation = { zh: '长'.repeat(PACK_LIMITS.recommendationChars) };
  const rules = Array.from({ length: PACK_LIMITS.rules }, (_, number) => rule(`R-${number}`, { recommendation }));

  expect(findMistakes(toDraft(packOf(rules)))).toMatchObject([{ key: 'pack', id: 'tooLarge' }]);
  // In JSON, a control character takes six bytes.
  expect(PACK_BYTES + 6 * LIMITS.descriptionChars).toBeLessThan(2 * LIMITS.jsonBodyBytes);
});

test('two edits of one rule are combined field by field and phrase by phrase', () => {
  const mine = packOf([rule('BILL-01', { any: ['invoice', 'bill'], strength: 'weak' })]);
  const theirs = packOf([rule('BILL-01', { any: ['invoice', 'receipt', '发票'], unless: ['free'] })]);

  expect(mergePacks(BASE, mine, theirs, () => 'theirs')).toEqual({
    pack: packOf([rule('BILL-01', { any: ['invoice', '发票', 'bill'], strength: 'weak', unless: ['free'] })]),
    clashes: [],
    renumbered: [],
  });
});

test('two new rules with one number are both kept', () => {
  const adding = (phrase: string) => packOf([...BASE.rules, rule('BILL-02', { any: [phrase] })]);
  const { pack, renumbered } = mergePacks(BASE, adding('mine'), adding('theirs'), () => 'theirs');

  expect(pack.rules.slice(1)).toEqual([rule('BILL-02', { any: ['theirs'] }), rule('BILL-03', { any: ['mine'] })]);
  expect(renumbered).toEqual([{ from: 'BILL-02', to: 'BILL-03' }]);
});

test('what cannot be combined is a clash, which goes to the chosen side', () => {
  const mine = { ...packOf([rule('BILL-01', { strength: 'weak' })]), minLength: 10 };
  const theirs = { ...packOf([]), minLength: 20 };
  const { pack, clashes } = mergePacks(BASE, mine, theirs, (part) => (part === 'rules' ? 'mine' : 'theirs'));

  expect(clashes.map(({ part }) => part)).toEqual(['minLength', 'rules']);
  expect(pack).toEqual({ ...mine, minLength: 20 });
});

test('a category that they removed stays while a new rule of mine gives it', () => {
  const mine = packOf([...BASE.rules, rule('JOBS-01', { category: 'jobs' })]);

  expect(mergePacks(BASE, mine, packOf(BASE.rules, ['billing']), () => 'theirs').pack).toEqual(mine);
});
