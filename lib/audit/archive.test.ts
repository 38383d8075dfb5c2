import { mkdirSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '@/test/installation';
import { beginsWith, pack, unpackInto } from './archive';

/** Many chunks, and no whole number of tar's blocks. */
const LARGE_BYTES = 8 * 1024 * 1024 + 1;

test('many files, an empty folder and a large file come back whole', async () => {
  const [from, to, file] = [temporaryFolder(), temporaryFolder(), join(temporaryFolder(), 'archive')];
  writeFileSync(join(from, 'first'), '');
  truncateSync(join(from, 'first'), LARGE_BYTES);
  mkdirSync(join(from, 'many/empty'), { recursive: true });
  for (let count = 0; count < 500; count++) writeFileSync(join(from, `many/结果-${count}`), 'x');
  writeFileSync(join(from, 'many', 'n'.repeat(255)), Buffer.alloc(512));

  await pack(from, ['first', 'many'], file);
  await unpackInto(to, file, ['first', 'many']);

  expect(readdirSync(to, { recursive: true }).sort()).toEqual(readdirSync(from, { recursive: true }).sort());
  expect(statSync(join(to, 'first')).size).toBe(LARGE_BYTES);
  expect([await beginsWith(file, 'first'), await beginsWith(file, 'many/')]).toEqual([true, false]);
});
