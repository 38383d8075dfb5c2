import { expect, test } from 'vitest';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import { findHiddenCharacters } from '@/lib/kernel/hidden-characters';
import samples from '@/lib/workflow/sample-tickets.json';
import { classify } from './classify';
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
