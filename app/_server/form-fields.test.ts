import { expect, test } from 'vitest';
import { formFields } from './form-fields';

function posted(...entries: [string, string | File][]) {
  const data = new FormData();
  for (const [name, value] of entries) data.append(name, value);
  return formFields(data);
}

test('text comes back as it was typed, and an empty field as nothing', () => {
  const form = posted(['note', ' one\r\ntwo '], ['empty', ''], ['gate', 'risk'], ['gate', 'repeat']);

  expect(form.text('note')).toBe(' one\ntwo ');
  expect([form.text('empty'), form.text('absent')]).toEqual([undefined, undefined]);
  expect(form.list('gate')).toEqual(['risk', 'repeat']);
  expect([form.checked('gate'), form.checked('absent')]).toEqual([true, false]);
});

test('only a number is read as one', () => {
  const form = posted(['a', '12'], ['b', 'twelve'], ['c', ' ']);

  expect(['a', 'b', 'c', 'd'].map(form.number)).toEqual([12, 'twelve', ' ', undefined]);
});

test('an empty file is a file, and an untouched input is not', () => {
  const form = posted(['chosen', new File([], 'empty.csv')], ['untouched', new File([], '')]);

  expect(form.file('chosen')?.name).toBe('empty.csv');
  expect([form.file('untouched'), form.text('chosen')]).toEqual([undefined, undefined]);
});
