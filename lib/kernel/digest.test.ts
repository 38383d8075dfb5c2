import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonicalJson, digestOf } from './digest';

test('members are ordered by UTF-16 code unit, also those that look like numbers', () => {
  expect(canonicalJson({ '\ufb01': 0, '😀': 0, b: 0, B: 0, 10: 0, 9: 0, '\n': 0, '': 0 })).toBe(
    '{"":0,"\\n":0,"10":0,"9":0,"B":0,"b":0,"😀":0,"\ufb01":0}',
  );
});

test('numbers and text take their one RFC 8785 form', () => {
  expect(canonicalJson([1e21, 1e-7, -0, 4.5, 100.0, '\u000f/é\u2028"'])).toBe(
    '[1e+21,1e-7,0,4.5,100,"\\u000f/é\u2028\\""]',
  );
  expect(digestOf({})).toBe('44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a');
});

test('what has no form is refused', () => {
  for (const value of ['\ud800', { '\udc00': 1 }, NaN, [Infinity], undefined])
    expect(() => canonicalJson(value)).toThrow();
});

test('the form survives a round trip through any JSON parser', async () => {
  await fc.assert(
    fc.property(
      fc.jsonValue({ stringUnit: 'grapheme' }),
      (value) => void expect(canonicalJson(JSON.parse(JSON.stringify(value, null, 1)))).toBe(canonicalJson(value)),
    ),
    { seed: 1 },
  );
});
