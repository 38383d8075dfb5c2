import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { install, must } from '@/test/installation';
import { completionsAt } from './completion';

test('the editor offers what can stand at the cursor', async () => {
  const vocabulary = await must(verbs.getPolicyVocabulary((await install()).admin, {}));
  const offered = (before: string) => completionsAt(before, before.length, vocabulary);
  const write = 'labels: [pays]\ntools:\n  read_ticket: { tier: auto }\n  write_result:\n    ';

  expect(offered('to')).toEqual(expect.arrayContaining(['tools: ', 'totals: ', 'forbid: ']));
  expect(offered('mode: ')).toEqual(['confirm_writes', 'read_only', 'by_tier']);
  expect(offered('tools:\n  wr')).toEqual(['read_ticket: ', 'classify_ticket: ', 'write_result: ']);
  expect(offered('tools:\n  read_ticket: { tier: auto, agents: { ')).toEqual(['agent: ']);
  expect(offered('tools:\n  read_ticket: { tier: auto, agents: { agent: a')).toEqual(['auto', 'approval', 'absent']);
  expect(offered(`${write}labels: [outward, `)).toEqual(['untrusted', 'outward', 'pays']);
  expect(offered(`${write}limits:\n      `)).toEqual(['path: ', 'content: ']);
  expect(offered(`${write}limits:\n      path: { m`)).toContain('maxLength: ');
  expect(offered(`${write}rules:\n      - when: input.`)).toEqual(['path', 'content']);
  expect(offered(`${write}rules:\n      - when: "true"\n        then: `)).toEqual(['refuse', 'approval', 'high_risk']);
  expect(offered(`${write}rules:\n      - { when: 'a in [1, 2]', `)).toContain('then: ');
  expect([offered(`${write}# ti`), offered(`${write}reason: No`)]).toEqual([[], []]);
});
