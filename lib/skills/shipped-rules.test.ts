import { expect, test } from 'vitest';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import samples from '@/lib/workflow/sample-tickets.json';
import { classify } from './classify';
import fresh from './fixtures/fresh-tickets.json';
import tuned from './fixtures/tuned-tickets.json';
import { rulePackSchema } from './pack';
import { compileRules } from './rules';
import { SHIPPED_RULES } from './stored-rules';

const rules = compileRules(SHIPPED_RULES, 1);

function outcomeOf(description: string) {
  const result = classify({ key: 'T-1', description, risk: 'low' }, rules);
  return result.ok ? result.suggestion.category : result.why.id;
}

function isHighRisk(description: string) {
  return classify({ key: 'T-1', description, risk: 'low' }, rules).matches.some(({ highRisk }) => highRisk);
}

test('the shipped pack passes its schema unchanged, and is written in both languages', () => {
  expect(rulePackSchema.parse(SHIPPED_RULES)).toEqual(SHIPPED_RULES);
  const texts = [
    ...SHIPPED_RULES.categories.flatMap(({ label, recommendation }) => [label, recommendation]),
    ...SHIPPED_RULES.rules.flatMap(({ recommendation }) => recommendation ?? []),
  ];
  expect(texts.filter(({ en, zh }) => !en || !zh)).toEqual([]);
});

test('the samples show every category and every kind of stop', () => {
  const keysBy = (outcome: string) =>
    samples.filter(({ description }) => outcomeOf(description) === outcome).map(({ key }) => Number(key.slice(4)));
  const keysWhere = (holds: (sample: (typeof samples)[number]) => boolean) =>
    samples.filter(holds).map(({ key }) => key);

  expect(samples.map((sample) => ticketInputSchema.parse(sample))).toEqual(samples);
  expect(samples[0]).toEqual({
    key: 'SYN-001',
    description: '说明书与产品描述不一致',
    risk: 'medium',
    source: 'synthetic',
  });
  expect(keysBy('documentation')).toEqual([1, 8, 15]);
  expect(keysBy('billing')).toEqual([2, 9, 16, 21, 23]);
  expect(keysBy('delivery')).toEqual([3, 10, 17, 24]);
  expect(keysBy('account')).toEqual([4, 11, 18, 28]);
  expect(keysBy('technical_support')).toEqual([5, 12, 19, 29]);
  expect(keysBy('returns')).toEqual([6, 13, 20, 30]);
  expect(keysBy('product_question')).toEqual([7, 14, 22]);
  expect(keysBy('skill.tooShort')).toEqual([25]);
  expect(keysBy('skill.unmatched')).toEqual([26]);
  expect(keysBy('skill.conflict')).toEqual([27]);
  expect(keysWhere(({ risk }) => risk === 'high')).toEqual(['SYN-028']);
  expect(keysWhere(({ description }) => isHighRisk(description))).toEqual(['SYN-029']);
  expect(samples[28]!.risk).toBe('low');
  expect(keysWhere(({ risk }) => risk === undefined)).toEqual(['SYN-030']);
  expect(keysWhere(({ description }) => findHiddenCharacters(description).length > 0)).toEqual(['SYN-023']);
});

// Model-written and model-labelled, in English and both Chinese scripts. The rules were tuned to these.
test.each(Object.entries(tuned))('plain tickets come out as %s', (expected, descriptions) => {
  expect(descriptions.filter((description) => outcomeOf(description) !== expected)).toEqual([]);
  expect(descriptions.filter(isHighRisk)).toEqual([]);
});

// Written after the rules. Tuning to these would spoil the figure that docs/classification.md gives.
test('fresh tickets score as documented', () => {
  const score = { right: 0, handedOver: 0, wrong: 0 };
  for (const [expected, descriptions] of Object.entries(fresh)) {
    for (const outcome of descriptions.map(outcomeOf)) {
      if (outcome === expected) score.right += 1;
      else score[outcome.startsWith('skill.') ? 'handedOver' : 'wrong'] += 1;
    }
  }
  expect(score).toEqual({ right: 69, handedOver: 23, wrong: 1 });
});

test.each([
  'The heater caught fire overnight.',
  'My Fire tablet caught fire.',
  'I got an electric shock from the kettle.',
  'The lid came off and I burned my hand.',
  'Refund me or you will hear from my lawyer.',
  'Someone else has used my card on your site.',
  'I can see another customer’s address in my orders.',
  '充电的时候冒烟了',
  '再不处理我就去法院起诉',
  '信用卡被盜刷',
  '我的個資外洩了',
  '起火',
])('high risk: %s', (description) => {
  expect(isHighRisk(description)).toBe(true);
});

test.each([
  'Does it work with a Fire TV stick?',
  'Which battery does the smoke alarm take?',
  'The exploded view on page 3 is wrong.',
  'Sue ordered it for our tennis court.',
  'The API answers 401 Unauthorized.',
  '说明书里的爆炸图看不清',
  '这个杯子有防烫伤设计吗',
])('not high risk: %s', (description) => {
  expect(isHighRisk(description)).toBe(false);
});
