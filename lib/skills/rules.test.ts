import standardToSimplified from 'opencc-js/dict/TSCharacters';
import { expect, test } from 'vitest';
import { LIMITS } from '@/lib/kernel/limits';
import { PACK_LIMITS, rulePackSchema, type Rule } from './pack';
import { compileRules, matchRules } from './rules';
import { simplify } from './simplify';

function compile(rules: Partial<Rule>[]) {
  const pack = {
    minLength: 1,
    categories: [{ id: 'a', label: { en: 'A' }, recommendation: { en: 'Look.' } }],
    rules: rules.map((rule, at) => ({ id: `R-${at}`, category: 'a', strength: 'strong', ...rule })),
  };
  return compileRules(rulePackSchema.parse(pack), 1);
}

/** The pieces of the description that one rule matches. */
function matched(rule: Partial<Rule>, description: string) {
  return matchRules(compile([rule]), description).flatMap(({ spans }) =>
    spans.map((span) => description.slice(...span)),
  );
}

test.each([
  ['case', 'refund', 'A REFUND, please', 'REFUND'],
  ['width', 'vip', '我是ＶＩＰ会员', 'ＶＩＰ'],
  ['a ligature', 'file', 'the ﬁle is gone', 'ﬁle'],
  ['letters outside the basic plane', 'bill', '😀 my 𝐛𝐢𝐥𝐥 is high', '𝐛𝐢𝐥𝐥'],
  ['an accent typed apart', 'caf\u00e9', 'the cafe\u0301 order', 'cafe\u0301'],
  ['invisible characters', 'invoice', '\u202ean in\u200bvo\u00adice', 'in\u200bvo\u00adice'],
  ['a curly apostrophe', "can't pay", 'I can’t pay', 'can’t pay'],
  ["the apostrophe left out of n't", "can't pay", 'I cant pay', 'cant pay'],
  ['a possessive', 'parcel', "the parcel's label", 'parcel'],
  ['a hyphen for a space', 'log in', 'the log-in page', 'log-in'],
  ['a space for a hyphen', 'wi-fi', 'no Wi Fi here', 'Wi Fi'],
  ['runs of white space', 'not arrived', 'has not \r\n\t arrived', 'not \r\n\t arrived'],
  ['spaces in Chinese', '无法登录', '我无法 登录了', '无法 登录'],
  ['Traditional text', '说明书', '這本說明書', '說明書'],
  ['a Traditional phrase', '軟體', '这个软体', '软体'],
  ['a Hong Kong variant', '说明', '看了説明', '説明'],
  ['Chinese next to a word', 'app', '这个app闪退', 'app'],
  ['a space between scripts', 'app闪退', '这个 App 闪退', 'App 闪退'],
  ['an ending after *', 'refund*', 'not refunded yet', 'refunded'],
  ['no ending after *', 'refund*', 'a refund', 'refund'],
  ['an ending inside a phrase', 'charg* twice', 'you charged  twice', 'charged  twice'],
])('matching looks past %s', (_, phrase, description, found) => {
  expect(matched({ any: [phrase] }, description)).toEqual([found]);
});

test.each([
  ['app', 'I am happy'],
  ['app', 'an apple'],
  ['app', 'an app\u200ble'],
  ['cafe', 'the café'],
  ['can', 'I can’t'],
  ['500', 'order 15003'],
  ['fund*', 'a refund'],
  ['log in', 'the login'],
  ['log in', 'see the log. In it'],
  ['charg* twice', 'charged me twice'],
  ['没到', '没，到了'],
  ['a.c', 'abc'],
])('“%s” is not in “%s”', (phrase, description) => {
  expect(matched({ any: [phrase] }, description)).toEqual([]);
});

test('a rule needs one of any, one of also, and none of unless', () => {
  const rule = { any: ['manual', 'guide'], also: ['wrong', 'old'], unless: ['gearbox'] };

  expect(matched(rule, 'wrong guide')).toEqual(['wrong', 'guide']);
  expect(matched(rule, 'the guide')).toEqual([]);
  expect(matched(rule, 'old and wrong')).toEqual([]);
  expect(matched(rule, 'old manual gearbox')).toEqual([]);
  expect(matched({ any: ['guide'], also: [], unless: [] }, 'the guide')).toEqual(['guide']);
});

test('matches come in the order of the pack, and say what their rules say', () => {
  const rules = compile([
    { any: ['fire'], category: undefined, risk: 'high' },
    { any: ['on fire'], strength: 'weak' },
  ]);

  expect(matchRules(rules, 'on fire')).toEqual([
    { ruleId: 'R-0', strength: 'strong', highRisk: true, spans: [[3, 7]] },
    { ruleId: 'R-1', category: 'a', strength: 'weak', highRisk: false, spans: [[0, 7]] },
  ]);
});

test('spans are few, and still show both halves of a rule', () => {
  const found = matched({ any: ['manual'], also: ['wrong'] }, `${'manual, '.repeat(100)}wrong`);

  expect(found).toEqual(['manual', 'manual', 'manual', 'wrong']);
});

test('each Traditional character meets its Simplified form', () => {
  const pairs = standardToSimplified.split('|').map((pair) => pair.split(' '));

  expect(pairs.length).toBeGreaterThan(3000);
  expect(pairs.filter(([traditional, simplified]) => simplify(traditional!) !== simplify(simplified!))).toEqual([]);
});

test('the largest pack reads the longest description to its end without stalling', () => {
  const perRule = PACK_LIMITS.phrases / PACK_LIMITS.rules;
  const rules = compile(
    Array.from({ length: PACK_LIMITS.rules }, (_, rule) => ({
      any: Array.from({ length: perRule }, (_, phrase) => `wor* number ${rule} ${phrase}`),
    })),
  );
  const description = ' word number 499 19'.padStart(LIMITS.descriptionChars, 'word number 12 ');

  const started = performance.now();
  expect(matchRules(rules, description).map(({ ruleId }) => ruleId)).toEqual(['R-499']);
  // Far above what it takes, so that a busy machine passes, and far below a search for each phrase in turn.
  expect(performance.now() - started).toBeLessThan(1000);
});
