import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parse, TYPE, type MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import { expect, test } from 'vitest';
import { messages as english } from './en';
import { messages as chinese } from './zh-CN';

function flatten(catalogue: object, prefix = ''): [key: string, message: string][] {
  return Object.entries(catalogue).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

function argumentsOf(elements: MessageFormatElement[]): string[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return [];
    if (element.type === TYPE.tag) return [`<${element.value}>`, ...argumentsOf(element.children)];
    const branches = 'options' in element ? Object.values(element.options) : [];
    return [element.value, ...branches.flatMap(({ value }) => argumentsOf(value))];
  });
}

function signatures(catalogue: object) {
  return Object.fromEntries(flatten(catalogue).map(([key, text]) => [key, new Set(argumentsOf(parse(text)))]));
}

test.each([
  ['en', english],
  ['zh-CN', chinese],
])('every %s message parses, and every file of pages is merged in', (locale, catalogue) => {
  for (const [key, text] of flatten(catalogue)) expect(() => parse(text), key).not.toThrow();
  const files = readdirSync(join(import.meta.dirname, locale, 'pages'));
  const namespaces = files.map((file) => basename(file, '.json').replace(/-(.)/g, (_, first) => first.toUpperCase()));
  expect(Object.keys(catalogue)).toEqual(expect.arrayContaining(namespaces));
});

test('both languages have the same keys, with the same arguments and tags', () => {
  expect(signatures(chinese)).toEqual(signatures(english));
});
