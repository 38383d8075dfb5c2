import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson } from '@/lib/kernel/digest';
import { isPlainlyCanonical } from './plainly-canonical';

const word = fc.string({ unit: fc.constantFrom(...'ab !19,:{]工😀\ufb01'), maxLength: 2 });
const plain = fc
  .letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(
        word,
        fc.integer({ min: -120, max: 120 }),
        fc.integer().map((count) => count / 1000),
        fc.boolean(),
        fc.constant(null),
      ),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(word, tie('value'), { maxKeys: 4 }),
    ),
  }))
  .value.map(canonicalJson);

test('the form of plain values is recognised', async () => {
  await fc.assert(fc.property(plain, isPlainlyCanonical), { seed: 1, numRuns: 1000 });
});

test.each([
  '',
  '{"b":1,"a":1}',
  '{"a":1,"a":1}',
  '{"a ":1,"a":1}',
  '{"9":1,"10":1}',
  '{"a": 1}',
  '{"a":1,}',
  '{"a":1}}',
  '{"a":1]',
  '[1,]',
  '["a]',
  '["\\u0061"]',
  '["\t"]',
  '["\ud800"]',
  '[01]',
  '[-0]',
  '[1.0]',
  '[0.10]',
  '[0.0000001]',
  '[1e2]',
  '[9007199254740993]',
  '['.repeat(100_000),
])('what is not in that form is not (%#)', (text) => {
  expect(isPlainlyCanonical(text)).toBe(false);
});

test('after any edit, what it accepts is what parsing and writing would give', async () => {
  const put = fc.constantFrom('', ...'"\\,:{}[] \n-.e019ab');
  let accepted = 0;
  await fc.assert(
    fc.property(plain, fc.nat(), fc.nat(2), put, (whole, place, cut, added) => {
      const at = place % whole.length;
      const text = whole.slice(0, at) + added + whole.slice(at + cut);
      if (!isPlainlyCanonical(text)) return;
      accepted++;
      expect(canonicalJson(JSON.parse(text))).toBe(text);
    }),
    { seed: 1, numRuns: 10_000 },
  );
  expect(accepted).toBeGreaterThan(500);
});
