import { readdirSync, readFileSync, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { readCases } from '@/lib/evals/read-cases';
import { ROUTES } from '@/lib/http/routes';
import { install, must } from '@/test/installation';

const read = (file: string) => readFileSync(file, 'utf8');

test('each test that the guarantees name exists', () => {
  const named = [...read('docs/guarantees.md').matchAll(/`([\w/.-]+\.ts)`: "([^"]+)"/g)];

  expect(named.length).toBeGreaterThan(20);
  expect(named.filter(([, file, words]) => !read(file!).includes(words!)).map(([whole]) => whole)).toEqual([]);
});

test('each link between the pages leads somewhere', () => {
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const targets = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]+)/g)].map(([, link]) => join(dirname(page), link!)),
  );

  expect([targets.length > 20, targets.filter((target) => !existsSync(target))]).toEqual([true, []]);
});

test('the example policy is valid, and every route is listed', async () => {
  const { admin } = await install();
  const yaml = /```yaml\n(.*?)```/s.exec(read('docs/policy.md'))![1]!;

  expect((await must(verbs.lintPolicy(admin, { yaml }))).problems).toEqual([]);
  expect(
    ROUTES.map(({ path }) => `/${path.split('/').findLast((part) => !part.startsWith('{'))}`).filter(
      (end) => !read('docs/api.md').includes(end),
    ),
  ).toEqual([]);
});

test('the example case can be read', () => {
  const yaml = /```yaml\n(.*?)```/s.exec(read('docs/evals.md'))![1]!;

  expect(readCases([{ yaml }])).toMatchObject({ ok: true });
});
