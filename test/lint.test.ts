import { ESLint } from 'eslint';
import { describe, expect, test } from 'vitest';

const eslint = new ESLint();

/** Lints `code` in place of a real file, so that the project's own configuration and types apply. */
async function faults(filePath: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath });
  return result!.messages
    .filter(({ ruleId, fatal }) => fatal || ruleId?.startsWith('countersign/'))
    .map(({ messageId, message }) => messageId ?? message);
}

// The first case loads the types of the whole project.
const options = { timeout: 120_000 };

describe('the layering rule', options, () => {
  test.each([
    ['lib/log/append.ts', "import { a } from '@/lib/harness/submit';", ['upward']],
    ['lib/log/append.ts', "import { a } from '../harness/submit';", ['upward']],
    ['lib/log/append.ts', "import type { A } from '../countersign';", ['upward']],
    ['lib/log/append.ts', "export * from '../harness/submit';", ['upward']],
    ['lib/log/append.ts', "await import('@/lib/harness/submit');", ['upward']],
    ['lib/log/append.ts', "type A = import('@/lib/harness/submit').A;", ['upward']],
    ['lib/log/append.ts', "import { a } from '@/test/people';", ['unplaced']],
    ['lib/log/append.ts', "import { a } from '../kernel/ids'; import b from '@/messages/en';", []],
    ['lib/log/append.test.ts', "import { a } from '@/lib/harness/submit';", []],
    ['db/store.ts', "import { a } from '@/lib/kernel/ids';", ['upward']],
    ['db/store.ts', "import type { A } from '@/lib/log/events';", ['upward']],
    ['db/store.ts', "import type { A } from '@/lib/kernel/ids';", []],
    ['components/links.ts', "import { a } from '@/app/actions';", ['upward']],
    ['components/links.ts', "import { a } from '../db/store';", ['stateful']],
    ['app/actions.ts', "import { verbs } from '@/lib/countersign';", ['stateful']],
    ['app/actions.ts', "import { type Verbs } from '@/lib/countersign';", ['stateful']],
    ['app/actions.ts', "import Database from 'better-sqlite3';", ['stateful']],
    ['app/actions.ts', "import type { Verbs } from '@/lib/countersign'; import { a } from '@/lib/bridge';", []],
    ['lib/bridge.ts', "import { verbs } from './countersign';", ['stateful']],
  ])('%s: %s', async (file, code, expected) => {
    expect(await faults(file, code)).toEqual(expected);
  });
});

describe('the rule that only the harness writes', options, () => {
  const given = `import type { PreparedWrite, WritingTool } from '@/lib/kernel/tool';
    declare const tool: WritingTool | undefined, write: PreparedWrite, other: { prepare(): void };`;

  test.each([
    ['lib/workflow/run.ts', 'tool?.prepare();', ['effect']],
    ['lib/workflow/run.ts', 'const { apply } = write;', ['effect']],
    ['lib/workflow/run.ts', "import * as sandbox from '../sandbox/sandbox'; sandbox.prepareFile();", ['effect']],
    ['lib/workflow/run.ts', 'other.prepare();', []],
    ['lib/views/call.ts', "declare const link: import('@/lib/kernel/connector').Connector; link.send();", ['effect']],
    ['lib/sandbox/tools.ts', 'write.apply();', ['effect']],
    ['lib/sandbox/tools.ts', "import { prepareFile } from './sandbox';", []],
    ['lib/harness/submit.ts', 'tool?.prepare(); write.apply();', []],
  ])('%s: %s', async (file, code, expected) => {
    expect(await faults(file, `${given}\n${code}`)).toEqual(expected);
  });
});
