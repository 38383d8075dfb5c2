import { mkdirSync, readdirSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '@/test/installation';
import { beginsWith, pack, unpackInto } from './archive';

/** More chunks than the stack has room for frames. */
const LARGE_BYTES = 640 * 1024 * 1024;

test('many files, an empty folder and a file as large as a long log come back whole', async () => {
  const [from, to, file] = [temporaryFolder(), temporaryFolder(), join(temporaryFolder(), 'archive')];
  writeFileSync(join(from, 'first'), '');
  truncateSync(join(from, 'first'), LARGE_BYTES);
  mkdirSync(join(from, 'many/empty'), { recursive: true });
  for (let count = 0; count < 500; count++) writeFileSync(join(from, `many/结果-${count}`), 'x');

  await pack(from, ['first', 'many'], file);
  await unpackInto(to, file, ['first', 'many']);

  expect(readdirSync(to, { recursive: true }).sort()).toEqual(readdirSync(from, { recursive: true }).sort());
  expect(statSync(join(to, 'first')).size).toBe(LARGE_BYTES);
  expect([await beginsWith(file, 'first'), await beginsWith(file, 'many/')]).toEqual([true, false]);
}, 120_000);
