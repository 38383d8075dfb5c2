import { Environment } from '@marcbachmann/cel-js';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import type { Tool } from '@/lib/kernel/tool';
import { breachOf } from './argument-limits';
import { compileCondition } from './conditions';

const tool = { name: 'any', input: z.looseObject({}) } as unknown as Tool;
const holds = (condition: string, input: object) => compileCondition(condition, tool)(input);

test.each([
  [
    'input.a == "admin"',
    ['admin', 'ADMIN', 'ａｄｍｉｎ', 'ad\u200bmin', 'аdmіn', 'АDМІN', 'ädmin', ' admin\n', '𝐚dmin'],
  ],
  ['input.a in ["root", "admin"]', ['Admin', 'r\u00adoot', 'rοοt', '%61dmin']],
  ['input.a.endsWith("@evil.com")', ['x@EVIL.com', 'x＠evil。com', 'x@evil.com.', 'x@еvil.com\u202e']],
  ['input.a.endsWith(".sh")', ['a.SH', 'a.sh ', 'a.sh.', 'a.sh/', 'a%2Esh', 'a․sh']],
  [
    'input.a.startsWith("/etc/")',
    ['/tmp/../etc/x', '//etc/x', '/./etc/x', '\\etc\\x', '/tmp/%252e%252e/etc/x', '∕etc∕x'],
  ],
  ['input.a.startsWith("https://x.org/admin")', ['HTTPS://x.org/a/../admin']],
  ['input.a.contains("drop table")', ['DROP\t TABLE x', 'dr\u2060op table']],
  ['input.a.contains("..")', ['a/../b', 'a/%2e%2e/b', 'a/．．/b']],
  ['input.a.matches("^DELETE ")', ['delete x', 'ｄelete x']],
  ['input.a.matches("[^a-z]")', ['A']],
  ['input.a.contains("Пароль")', ['мой ПАРОЛЬ']],
  ['input.a.contains("密码")', ['密\u200d码']],
  ['"secret" in input.a.split("/")', ['a/Secret/b', 'a%2Fsecret', 'a\\secret']],
  ['input.a.indexOf("Secret") >= 0', ['a SECRET']],
  ['[input.a].exists(x, x == "admin")', ['Admin']],
  ['[input.a].filter(x, x == "admin").size() > 0', ['Admin']],
  ['input.a == "admin" ? true : false', ['Admin']],
  ['!(input.a != "admin")', ['Admin']],
])('%s is not escaped by another spelling', (condition, spellings) => {
  expect(spellings.filter((a) => holds(condition, { a }) !== true)).toEqual([]);
});

test.each([
  ['input.a != "Boss@x.org"', 'Boss@x.org'],
  ['!(input.a in ["Boss@x.org"])', 'Boss@x.org'],
  ['!input.a.endsWith("s@x.org")', 'Boss@x.org'],
  ['!input.a.matches("^Boss@x[.]org$")', 'Boss@x.org'],
  ['input.a.split("@")[0] != "Boss" || input.a.size() != 10', 'Boss@x.org'],
  ['[input.a].filter(x, x != "Boss@x.org").size() > 0', 'Boss@x.org'],
])('%s exempts only the exact spelling', (condition, exact) => {
  expect([exact, 'bosS@x.org', 'Bo\u200bss@x.org\u200b', 'Воsѕ@x.org'].map((a) => holds(condition, { a }))).toEqual([
    false,
    true,
    true,
    true,
  ]);
});

test('one condition restricts loosely and exempts exactly', () => {
  const condition = 'input.a == "delete" && input.b != "staging"';

  expect(holds(condition, { a: 'DELETE', b: 'STAGING' })).toBe(true);
  expect(holds(condition, { a: 'DELETE', b: 'staging' })).toBe(false);
});

test.each([
  ['input.a == "mail"', 'mall'],
  ['input.a == "C-10"', 'C-lO'],
  ['input.a.contains("\\u200b")', 'plain'],
  ['input.a.contains("\\\\")', 'a/b'],
  ['input.a.contains("//")', 'a/b'],
  ['input.a.contains("%2e")', 'a.b'],
  ['input.a == ""', '.'],
  ['input.a.contains("退款")', '我的订单还没有到。'],
  ['input.a == "かき"', 'かぎ'],
])('%s leaves %j alone', (condition, a) => {
  expect(holds(condition, { a })).toBe(false);
});

test('marks piled on a letter neither hide it nor take minutes', () => {
  expect(holds('input.a == "admin"', { a: `a${'\u0301\u0316'.repeat(200_000)}dmin` })).toBe(true);
});

test('a condition that cannot be evaluated has no answer', () => {
  expect([holds('input.a > 5', { a: '9' }), holds('input.a == "x"', {}), holds('input.a', { a: 1 })]).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test('on text that has only one form, a condition means what CEL says', async () => {
  const word = fc.constantFrom('"a"', '"ab"', 'input.a', 'input.b', '(input.a + "b")', 'input.l[0]', 'input.none');
  const { condition } = fc.letrec<{ condition: string }>((tie) => ({
    condition: fc.oneof(
      { maxDepth: 3 },
      fc.tuple(word, fc.constantFrom('==', '!=', '<'), word).map((parts) => parts.join(' ')),
      fc.tuple(word, fc.constantFrom('startsWith', 'contains', 'matches'), word).map(([a, f, b]) => `${a}.${f}(${b})`),
      fc.constantFrom('input.n == 1', '-input.n + 2.0 * 3.0 >= 5.5', 'has(input.none)', 'input.n in [1, 2]'),
      fc
        .tuple(
          fc.constantFrom('input.n', 'input.a', 'input.e.size()', 'size(input.e)', 'input.l.size()', 'input.n.size()'),
          fc.constantFrom('<', '<=', '>', '>='),
          fc.constantFrom('1', '1.5', '2', '1u', '"1"'),
        )
        .map((parts) => parts.join(' ')),
      word.map((each) => `${each} in input.l`),
      word.map((each) => `${each} in {"a": 1}`),
      tie('condition').map((each) => `!(${each})`),
      tie('condition').map((each) => `input.l.all(x, x != "b" && ${each})`),
      fc.tuple(tie('condition'), fc.constantFrom('&&', '||'), tie('condition')).map((parts) => parts.join(' ')),
      fc.tuple(tie('condition'), tie('condition'), tie('condition')).map(([a, b, c]) => `((${a}) ? ${b} : ${c})`),
    ),
  }));
  const text = fc.constantFrom('a', 'b', 'ab');
  const inputs = fc.record({
    a: text,
    b: text,
    e: fc.constantFrom('', '😀', '好😀'),
    l: fc.array(text, { maxLength: 2 }),
    n: fc.integer({ min: 0, max: 2 }),
  });
  const plain = new Environment().registerVariable('input', 'map');

  await fc.assert(
    fc.property(condition, inputs, (when, input) => {
      let expected;
      try {
        expected = plain.evaluate(when, { input: { ...input } });
      } catch {
        expected = undefined;
      }
      expect(holds(when, { ...input })).toBe(expected);
    }),
    { seed: 6, numRuns: 1_000 },
  );
});

test.each([
  [{ max: 10 }, [10, -1, [1, 2]], [10.01, '5', [1, 11], {}, undefined, null]],
  [{ min: 1, optional: true }, [1, undefined], [0, true]],
  [{ oneOf: ['card', 3] }, ['card', 3], ['Card', 'card ', '3', undefined]],
  [{ noneOf: ['admin', 7] }, ['user', 8, undefined], ['АDMIN', ['user', 'Admin'], '7', { name: 'admin' }]],
  [{ maxLength: 2 }, ['好😀', [1, 2], undefined], ['abc', [1, 2, 3], 5]],
])('the limit %j', (limit, kept, broken) => {
  expect(kept.filter((a) => breachOf(limit, { a }, 'a'))).toEqual([]);
  expect(broken.filter((a) => !breachOf(limit, { a }, 'a'))).toEqual([]);
});
