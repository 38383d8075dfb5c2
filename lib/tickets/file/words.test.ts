import { expect, test } from 'vitest';
import { riskOf, sourceOf } from './words';

test.each([
  ['high', ['HIGH', 'Urgent', 'P1', 'Ｐ０', '1 - Critical', 'P2 High', 'High risk', '高', '高风险', '緊急']],
  ['medium', ['Medium', 'normal', 'P2', '3 - Moderate', '中', '中級']],
  ['low', ['Lowest', 'Very low', 'P4', '5 - Planning', '低', '不紧急']],
  [undefined, ['1', '4', 'P9', 'P10', 'not urgent', 'soon', 'constructor']],
])('risk words for %s', (risk, words) => {
  expect(words.map((word) => riskOf(word))).toEqual(words.map(() => risk));
});

test('only a source marker is a source', () => {
  expect(['Synthetic', '公開', 'authorised'].map(sourceOf)).toEqual(['synthetic', 'public', 'authorized']);
  expect(['email', '电话', 'public portal'].map(sourceOf)).toEqual([undefined, undefined, undefined]);
});
