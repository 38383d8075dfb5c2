import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';

const TSC = join(import.meta.dirname, '../node_modules/@typescript/native/bin/tsc');

const PROGRAM = `import { Countersign, CountersignError, type Action, type Suggestion } from 'countersign/client';

export async function use(client: Countersign, suggestion: Suggestion): Promise<Action['state'] | undefined> {
  const { action, outcome } = await client.suggest(await client.getTicket('T-1'), suggestion);
  // @ts-expect-error There is no such outcome.
  if (outcome === 'approved') return;
  // @ts-expect-error A quote needs its text.
  suggestion.evidence.push({ kind: 'quote' });
  // @ts-expect-error A rejection needs a reason.
  if (action) await client.decide(action, { verdict: 'reject' });
  return action && (await client.wait(action)).state;
}
console.log(new CountersignError('', undefined, undefined).name, typeof Countersign);
`;

/** Compiles and runs a strict program against the package that is installed in this folder. */
export async function expectTypedClient(folder: string) {
  const node = async (...args: string[]) =>
    (await promisify(execFile)(process.execPath, args, { cwd: folder }).catch((failure) => failure)).stdout;
  writeFileSync(join(folder, 'use.mts'), PROGRAM);

  expect(await node(TSC, 'use.mts', '--strict', '--module', 'nodenext', '--target', 'es2022')).toBe('');
  expect(await node('use.mjs')).toBe('CountersignError function\n');
}
