import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { CREDENTIAL, world } from '@/test/world';
import { refusePath } from './paths';

test.each([
  '../outside',
  'results/../../countersign.db',
  'results/a/../b',
  '/etc/passwd',
  'C:\\Windows\\x',
  'results\\..\\x',
  'results/..\\x',
  'results',
  'results/',
  'results//a',
  './results/a',
  'results-evil/a',
  'Results/a',
  'rеsults/a',
  'results/．．/x',
  'results/‥/x',
  'results/..／x',
  'results/.\u200b./x',
  'results/.. /x',
  'results/%2e%2e/x',
  'results/..%252fx',
  'results/a\u202etxt.sh',
])('%j does not leave the sandbox, and a person is told', async (path) => {
  const w = await world();

  const { sessionId } = await refusal(w.call(path), 'refused');

  expect([(await w.session(sessionId!)).stop?.reason, await w.actions(), w.files()]).toEqual([
    'permission_denied',
    [],
    {},
  ]);
});

test('any path that is allowed resolves to itself, inside results/', async () => {
  const name = fc.oneof(
    fc.constantFrom('..', '.', '', 'results', '．', '\\', '%2e', ' '),
    fc.string({ unit: 'grapheme', maxLength: 4 }),
  );
  let allowed = 0;
  await fc.assert(
    fc.property(fc.array(name, { minLength: 1, maxLength: 4 }), (names) => {
      const path = ['results', ...names].join('/');
      if (refusePath(path, () => true)) return;
      allowed++;
      for (const form of [path, path.normalize('NFKC')]) expect(resolve('/box', form)).toBe(`/box/${form}`);
    }),
    { seed: 2, numRuns: 3000 },
  );
  expect(allowed).toBeGreaterThan(100);
});

test('the policy’s paths narrow the sandbox, exactly as they are spelt', async () => {
  const w = await world();
  await w.policy({ tools: { write_result: { tier: 'approval', paths: ['results/notes/*.md'] } } });

  await w.request('results/notes/a.md');
  for (const path of ['results/a.md', 'results/notes/a.txt', 'results/NOTES/a.md', 'results/notes/deep/a.md'])
    await refusal(w.call(path), 'refused');
});

test.each(['results', 'results/sub', 'results/sub/file'])(
  'a link at %s is not followed, whether it is there first or comes later',
  async (link) => {
    const w = await world();
    const outside = temporaryFolder();
    writeFileSync(join(outside, 'file'), 'private');
    const planned = await w.request('results/sub/file');
    mkdirSync(join(w.sandbox, link, '..'), { recursive: true });
    symlinkSync(link.endsWith('file') ? join(outside, 'file') : outside, join(w.sandbox, link));

    await refusal(w.approve(planned), 'stale');
    expect((await refusal(w.call('results/sub/file', 'again'), 'refused')).detail).toContain('symbolic link');

    expect([readdirSync(outside), readFileSync(join(outside, 'file'), 'utf8'), w.effects()]).toEqual([
      ['file'],
      'private',
      0,
    ]);
    rmSync(join(w.sandbox, link));
  },
);

test('what a card could not show is never replaced', async () => {
  const w = await world();
  w.plant('results/binary', Buffer.from([0xff, 0xfe, 0]));
  w.plant('results/huge', 'x'.repeat(1024 * 1024 + 1));
  w.plant('results/folder/file', 'x');
  w.plant('results/secret', CREDENTIAL);

  for (const name of ['binary', 'huge', 'folder', 'folder/file/below', 'secret'])
    await refusal(w.call(`results/${name}`), 'refused');
  await refusal(w.call('results/aux.txt'), 'invalid_input');
  expect([await w.actions(), w.stores(CREDENTIAL)]).toEqual([[], false]);
});

test('many writes at once all land, empty files too', async () => {
  const w = await world();
  const actions = await Promise.all(
    Array.from({ length: 40 }, (_, n) => w.request(`results/${n % 3}/${n}`, 'x'.repeat(n))),
  );

  await Promise.all(actions.map((action) => must(w.approve(action))));

  expect(w.files()).toEqual(Object.fromEntries(actions.map(({ scope }, n) => [scope[0], 'x'.repeat(n)])));
});
