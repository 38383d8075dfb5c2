import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '@/test/installation';
import { readLines } from './files';

test('lines come back whole, also where a line or a character spans two reads', () => {
  const file = join(temporaryFolder(), 'lines');
  const lines = ['first\r', '', '工单'.repeat(50_000), ...Array<string>(20_000).fill('😀 ab'), 'no line end'];
  writeFileSync(file, lines.join('\n'));

  expect([...readLines(file)]).toEqual(lines);
});
