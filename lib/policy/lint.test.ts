import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { describeProblem } from '@/lib/kernel/problem';
import { connected, PATIENTLY } from '@/test/connected';
import { must } from '@/test/installation';
import { DEFAULT_POLICY } from './schema';

const refund = (...lines: string[]) => ['tools:', '  crm__refund:', '    tier: approval', ...lines];
const rule = (when: string) => refund('    rules:', `      - { when: '${when}', then: refuse }`);
const paying = (other: string, ...rest: string[]) => [
  'mode: by_tier',
  'labels: [pays]',
  'tools:',
  '  crm__refund: { tier: auto, labels: [pays] }',
  `  crm__update_ticket: ${other}`,
  ...rest,
];

const CASES: [string[], ...[line: number, words: string][]][] = [
  [[DEFAULT_POLICY]],
  [rule('input.amount > 5 && has(input.note) && input.note == "x"')],
  [rule('input.note == "x"'), [5, 'may leave out']],
  [rule('input.amount * 2 > 5'), [5, 'cannot be evaluated']],
  [rule('input.amount.startsWith("9")'), [5, 'cannot be evaluated']],
  [rule('input.customer.matches("(")'), [5, 'Invalid regular expression']],
  [[...rule('input.method == "card"'), '    limits: { method: { oneOf: [card, voucher] } }']],
  [
    [...rule('input.amount > 5'), '      - { when: input.amount > 5, then: refuse }'],
    [6, 'this rule already'],
  ],
  [refund('    approvals: 3'), [4, 'only 2 here']],
  [refund('    agents: { Agent: absent, nobody: absent }'), [4, 'name is agent'], [4, 'no agent named nobody']],
  [refund('totals:', '  a: { label: outward, max: 1, per: 1d }'), [5, 'No tool carries']],
  [paying('{ tier: auto, labels: [pays] }')],
  [
    paying('{ tier: absent, labels: [pays] }'),
    [4, 'auto route to “pays”, although crm__update_ticket, which has the same label, is absent'],
  ],
  [paying('{ tier: approval, labels: [pays] }'), [4, 'needs approval']],
  [paying('{ tier: auto }', 'forbid: [{ label: pays }]'), [4, '“pays” is forbidden'], [5, 'has no labels']],
];

test('the lint says, at its line, what is valid and probably not meant', PATIENTLY, async () => {
  const w = await connected();

  for (const [lines, ...expected] of CASES) {
    const { problems, warnings } = await must(verbs.lintPolicy(w.admin, { yaml: lines.join('\n') }));

    expect([lines, problems, warnings.map(({ line, problem }) => [line, describeProblem(problem, '').detail])]).toEqual(
      [lines, [], expected.map(([line, words]) => [line, expect.stringContaining(words)])],
    );
  }
});
