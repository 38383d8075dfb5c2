import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { describeProblem } from '@/lib/kernel/problem';
import { install, must, refusal } from '@/test/installation';
import { CREDENTIAL } from '@/test/world';
import { DEFAULT_POLICY } from './schema';

test.each([
  ['', 1, 'The policy is empty'],
  ['tools: {}\nmode:\u00a0read_only\n', 2, 'a no-break or full-width space'],
  ['tools:\n\u3000read_ticket: { tier: auto }\n', 2, 'a no-break or full-width space'],
  ['tools:\n  read_ticket: { tier：auto }\n', 2, 'a full-width colon'],
  ['mode: confirm_writes\n', 1, 'tools is missing'],
  ['tools: {}\nmood: by_tier\n', 2, 'mood is not a known field'],
  ['tools: {}\nmode: yolo\n', 2, 'not one of'],
  ['tools:\n  read_ticket: { tier: auto }\n  read_ticket: { tier: absent }\n', 3, 'read_ticket is there twice'],
  ['tools:\n\tread_ticket: { tier: auto }\n', 2, 'not valid YAML'],
  ['tools: *nowhere\n', 1, 'not valid YAML'],
  ['tools:\n  read_tikcet: { tier: auto }\n', 2, 'no tool named read_tikcet'],
  ['tools:\n  restore_file: { tier: approval }\n', 2, 'no tool named restore_file'],
  ['tools:\n  write_result:\n    teir: approval\n', 3, 'teir is not a known field'],
  ['tools:\n  write_result:\n    tier: auto\n', 3, 'cannot be on the auto tier'],
  ['tools:\n  write_result:\n    tier: approval\n    effect: read\n', 4, 'cannot change that'],
  ['tools:\n  write_result:\n    tier: approval\n    approvals: 0\n', 4, 'least allowed is 1'],
  [
    'tools:\n  write_result:\n    tier: approval\n    paths:\n      - results/a\n      - ../**\n',
    6,
    'no file under results/',
  ],
  ['tools:\n  read_ticket: { tier: auto, paths: [results/**] }\n', 2, 'touches no paths'],
  ['timeouts:\n  write: 5\ntools: {}\n', 2, 'not a duration'],
  ['timeouts:\n  write: 0s\ntools: {}\n', 2, 'not a duration'],
  [
    'tools:\n  write_result:\n    tier: approval\n    rules:\n      - { when: input.pth == "a", then: refuse }\n',
    5,
    'pth',
  ],
  [
    'tools:\n  write_result:\n    tier: approval\n    rules:\n      - { when: input.path, then: refuse }\n',
    5,
    'not true or false',
  ],
  ['tools:\n  write_result:\n    tier: approval\n    agents:\n      bot: auto\n', 5, 'cannot be on the auto tier'],
  ['tools:\n  read_ticket:\n    tier: auto\n    agents:\n      bot: auto\n      Bot: absent\n', 6, 'there twice'],
  ['tools:\n  launch: { tier: absent, agents: { bot: approval } }\n', 2, 'no tool named launch'],
  ['tools:\n  read_ticket:\n    tier: auto\n    labels: [outwards]\n', 4, 'no label named outwards'],
  ['tools:\n  read_ticket:\n    tier: auto\n    limits:\n      kye: { maxLength: 9 }\n', 5, 'no argument named kye'],
  ['tools:\n  read_ticket:\n    tier: auto\n    limits:\n      key: { maxLen: 9 }\n', 5, 'maxLen is not a known'],
  ['tools: {}\nforbid:\n  - label: pays\n', 3, 'no label named pays'],
  ['tools: {}\nforbid:\n  - label: outward\n  - label: outward\n', 4, 'there twice'],
  ['tools: { read_ticket: { tier: auto } }\nforbid:\n  - { label: untrusted, when: input.n > 1 }\n', 3, 'carries'],
  ['tools: {}\ntotals:\n  a: { max: 1, per: 1d }\n', 3, 'which calls it adds up'],
  ['tools: {}\ntotals:\n  a:\n    tools: [refund]\n    max: 1\n    per: 1d\n', 4, 'refund is not a tool'],
  [
    'tools: { read_ticket: { tier: auto } }\ntotals:\n  a:\n    tools: read_ticket\n    sum: input.key\n    max: 1\n    per: 1d\n',
    5,
    'not a number',
  ],
  [`tools: {}\n# ${CREDENTIAL}\n`, 2, 'credential'],
])('%j is refused at line %i, and the old policy stays', async (yaml, line, words) => {
  const { admin } = await install();

  const { problems } = await must(verbs.lintPolicy(admin, { yaml }));

  expect(problems.map((found) => [found.line, describeProblem(found.problem, '').detail])).toContainEqual([
    line,
    expect.stringContaining(words),
  ]);
  expect((await verbs.applyPolicy(admin, { yaml })).ok).toBe(false);
  expect(await must(verbs.getPolicy(admin, {}))).toMatchObject({ version: 1, yaml: DEFAULT_POLICY });
});

test('only tools and each tier are needed, and what is not listed is absent', async () => {
  const { admin, agent, events } = await install();

  await must(
    verbs.applyPolicy(admin, {
      yaml: 'tools:\r\n  write_result: { tier: approval }\r\n  launch: { tier: absent }\r\n',
    }),
  );

  expect(await must(verbs.getPolicy(admin, {}))).toMatchObject({
    mode: 'confirm_writes',
    tools: [{ paths: ['results/**'], approvals: 1, expiresAfterMs: 604_800_000, timeoutMs: 5000 }],
  });
  expect((await must(verbs.listTools(agent, {}))).items).toMatchObject([
    { name: 'write_result', tier: 'approval', inputSchema: { required: ['path', 'content'] } },
  ]);
  expect((await events()).at(-1)).toMatchObject({ type: 'policy.applied', actor: 'admin', data: { version: 2 } });
  await refusal(verbs.applyPolicy(admin, { yaml: DEFAULT_POLICY, basedOn: 1 }), 'stale');
});
