import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PACKAGE_ROOT } from '@/lib/kernel/package-root';
import contract from '@/skills/classify-ticket/contract.json';

const { name, version, ...parts } = contract;
const [, frontMatter, body] = readFileSync(join(PACKAGE_ROOT, 'skills', name, 'SKILL.md'), 'utf8').split(/^---$/m);

test('SKILL.md has the name and version of the contract, and asks for no tool', () => {
  expect(parse(frontMatter!)).toEqual({ name, description: expect.any(String), metadata: { version } });
});

test('SKILL.md states the five parts of the contract word for word, in both languages', () => {
  const sections = body!.split(/^#+ /m).map((section) => section.trim().split('\n\n').slice(1));

  expect(Object.keys(parts)).toEqual(['input', 'output', 'successCondition', 'failureResult', 'forbiddenActions']);
  for (const { en, zh } of Object.values(parts)) expect(sections).toContainEqual([en, zh]);
});
