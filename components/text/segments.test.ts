import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffOf } from './diff-rows';
import { segmentsOf } from './segments';

const shown = (text: string) =>
  segmentsOf(text)
    .map((segment) => (segment.hidden ? `<${segment.text}>` : segment.text))
    .join('');

test('invisible and direction-changing characters are named, and Chinese and emoji are unharmed', () => {
  expect(shown('a\u200bb\u202ec\u{e0041}\u0007')).toBe('a<U+200B>b<U+202E>c<U+E0041><U+0007>');
  expect(shown('说明书 👩‍👩‍👧 ❤️ 1️⃣\t\n')).toBe('说明书 👩‍👩‍👧 ❤️ 1️⃣\t\n');
  expect(shown('😀\u200d\u{e0100}')).toBe('😀<U+200D><U+E0100>');
  expect(shown('\u200b'.repeat(600)).match(/U\+200B/g)).toHaveLength(600);
});

test('highlights that overlap mark each character once', () => {
  expect(
    segmentsOf('abcdef', [
      [3, 5],
      [1, 4],
    ]).map(({ text, marked }) => [text, marked]),
  ).toEqual([
    ['a', false],
    ['bcde', true],
    ['f', false],
  ]);
});

test('a diff holds every line of both texts, however long they are', async () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '', '长'), { maxLength: 12 }).map((each) => each.join('\n'));
  const long = (word: string) => Array.from({ length: 5000 }, (_, n) => word + n).join('\n');
  const rebuilt = (before: string, after: string, without: string) =>
    diffOf(before, after)
      .rows.filter(({ kind }) => kind !== without)
      .map(({ text, unterminated }) => text + (unterminated ? '' : '\n'))
      .join('');
  await fc.assert(
    fc.property(
      lines,
      lines,
      (before, after) =>
        void expect([rebuilt(before, after, 'added'), rebuilt(before, after, 'removed')]).toEqual([before, after]),
    ),
    { seed: 4, examples: [[long('old'), long('new')]] },
  );
});
