import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { parse } from '@/lib/kernel/parse';
import { refusal } from '@/test/installation';
import { rulePackSchema } from './pack';

const category = { id: 'money', label: { en: 'Money' }, recommendation: { zh: '请查账。' } };
const rule = { id: 'M-1', category: 'money', strength: 'strong', any: ['refund*'] };
const pack = { minLength: 8, categories: [category], rules: [rule] };

const withRule = (change: object) => ({ ...pack, rules: [{ ...rule, ...change }] });
const withCategory = (change: object) => ({ ...pack, categories: [{ ...category, ...change }] });
const manyRules = (count: number, any: string[]) => ({
  ...pack,
  rules: Array.from({ length: count }, (_, at) => ({ ...rule, id: `M-${at}`, any })),
});

test('one language is enough, and a rule may give only a risk', () => {
  for (const input of [pack, withRule({ category: undefined, risk: 'high' })]) {
    expect(rulePackSchema.parse(input)).toEqual(input);
  }
});

test.each([
  ['rules.0.pattern', 'not a known field', withRule({ pattern: '.*' })],
  ['rules.0.category', 'not one of the categories', withRule({ category: 'post' })],
  ['rules.0', 'gives no category', withRule({ category: undefined })],
  ['rules.0.id', 'cannot be the id', withRule({ id: 'm 1' })],
  ['rules.0.any', 'least allowed is 1', withRule({ any: [] })],
  ['rules.0.any.0', 'most allowed is 60', withRule({ any: ['a'.repeat(61)] })],
  ['rules.0.any.0', 'matching ignores', withRule({ any: [''] })],
  ['rules.0.unless.1', 'matching ignores', withRule({ unless: ['fee', ' -\u200b\u3164'] })],
  ['rules.0.also.0', 'end of a Latin word', withRule({ also: ['*'] })],
  ['rules.0.any.0', 'end of a Latin word', withRule({ any: ['ref*und'] })],
  ['rules.0.any.0', 'after 3 letters', withRule({ any: ['to re*'] })],
  ['rules.0.any.0', 'at most 2 times', withRule({ any: ['one* two* three*'] })],
  ['rules.0.any.0', 'end of a Latin word', withRule({ any: ['退款＊'] })],
  ['rules.1.id', 'already uses', { ...pack, rules: [rule, rule] }],
  ['categories.1.id', 'already uses', { ...pack, categories: [category, category] }],
  ['categories.0.id', 'cannot be the id', withCategory({ id: 'Money' })],
  ['categories.0.label', 'either language', withCategory({ label: { en: ' ' } })],
  ['rules', 'most allowed is 500', manyRules(501, ['a'])],
  ['rules', '10200 phrases', manyRules(34, Array(300).fill('a'))],
])('%s is refused: %s', async (field, detail, input) => {
  expect(await refusal(parse(rulePackSchema, input), 'invalid_input')).toMatchObject({
    field,
    detail: expect.stringContaining(detail),
  });
});

test.each([
  ['pack.ts', 'zod'],
  ['classify.ts', 'opencc-js/dict/'],
])('%s bundles without Node, so it can reach no file, network or store', async (entry, library) => {
  const { metafile } = await build({
    entryPoints: [`${import.meta.dirname}/${entry}`],
    bundle: true,
    external: ['zod', `${library}*`],
    metafile: true,
    platform: 'browser',
    write: false,
  });

  expect(Object.keys(metafile.inputs).filter((file) => !/^lib\/(skills|kernel)\//.test(file))).toEqual([]);
});
