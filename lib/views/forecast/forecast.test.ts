import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { verbs } from '@/lib/countersign';
import type { Submission } from '@/lib/harness/present';
import { must, refusal } from '@/test/installation';
import { world, type World } from '@/test/world';

const DAY_MS = 86_400_000;
const FATE_OF = { done: 'auto', approval_required: 'card', stopped: 'stop', not_done: 'refused' } as const;
const SCRIPTS = { when: 'input.path.endsWith(".sh")', reason: 'Scripts' };

const forecast = (w: World, lines: string[]) => must(verbs.forecastPolicy(w.admin, { yaml: lines.join('\n') }));
const unasked = (...rules: string[]) => [
  'mode: by_tier',
  'tools:',
  '  write_result:',
  '    tier: auto',
  '    rules:',
  ...rules.map((rule) => `      - ${rule}`),
];

test('a forecast shows the cards a day, the rule behind them, and what was rejected and would pass unseen', async () => {
  const w = await world();
  for (const name of ['a', 'b', 'c']) await w.request(`results/${name}.md`, 'draft');
  const rejected = await w.request('results/run.sh');
  await must(w.decide(rejected, 'reject'));
  const { id: actionId, fingerprint } = rejected;
  await must(
    verbs.reviseAction(w.reviewer, { actionId, fingerprint, input: { path: 'results/run.md', content: 'draft' } }),
  );
  w.advance(2 * DAY_MS);
  await w.request('results/d.md', 'hid\u200bden');
  const before = await w.events();

  const made = await forecast(
    w,
    unasked(
      '{ when: input.content == "DRAFT", then: approval, reason: Drafts }',
      '{ when: input.path.endsWith(".exe"), then: refuse }',
    ),
  );

  expect(made).toMatchObject({
    requests: 5,
    days: expect.closeTo(2),
    present: { card: 5, auto: 0 },
    draft: { card: 4, auto: 1 },
    sources: [
      { cause: 'rule', name: 'Drafts', line: 6, count: 3 },
      { cause: 'warning', count: 1 },
    ],
    unseen: { count: 1, items: [{ link: { actionId }, target: 'results/run.sh', reason: 'Not like this.' }] },
    stale: 5,
    warnings: [{ line: 7, problem: { id: 'lint.matchedNothing' } }],
  });
  expect(await w.events()).toEqual(before);
  expect((await forecast(w, unasked('{ when: int(input.content) > 1, then: approval }'))).warnings).toMatchObject([
    { line: 6, problem: { id: 'lint.failedOnPast', values: { failed: 5 } } },
  ]);
  await refusal(verbs.forecastPolicy(w.admin, { yaml: 'tools: { a: 1 }' }), 'invalid_input');
});

test('a rule that has been refusing is at work, and a stop that a person closed counts as rejected', async () => {
  const w = await world();
  const rules = [
    { ...SCRIPTS, then: 'high_risk' },
    { when: 'input.content == "bad"', then: 'refuse' },
  ];
  await w.policy({ tools: { write_result: { tier: 'approval', rules } } });
  const { sessionId } = (await must(w.call('results/run.sh'))).submission;
  await must(verbs.closeSession(w.reviewer, { sessionId, reason: 'No.' }));
  await refusal(w.call('results/a.md', 'bad'), 'refused');

  expect(await forecast(w, unasked(JSON.stringify(rules[1])))).toMatchObject({
    present: { stop: 1 },
    unseen: { items: [{ link: { sessionId } }] },
    warnings: [],
  });
});

test('a forecast says what the harness then does with the same requests', async () => {
  const yaml = stringify({
    mode: 'by_tier',
    tools: {
      read_ticket: { tier: 'auto', agents: { careful: 'approval' } },
      write_result: {
        tier: 'auto',
        labels: 'outward',
        limits: { content: { maxLength: 8 } },
        rules: [{ ...SCRIPTS, then: 'high_risk' }],
      },
    },
    totals: {
      size: { tools: 'write_result', sum: 'input.content.size()', max: 30, per: '1d' },
      calls: { label: 'outward', max: 4, per: '1d', then: 'approval' },
    },
  });
  const step = fc.record({
    who: fc.constantFrom(0, 1),
    what: fc.constantFrom('md', 'md', 'md', 'md', 'md', 'md', 'md', 'SH', 'read'),
    size: fc.integer({ min: 1, max: 9 }),
  });
  const steps = await fc.sample(fc.noBias(step), { seed: 6, numRuns: 130 });

  async function play(w: World) {
    const fates = { auto: 0, card: 0, stop: 0, refused: 0 };
    const agents = [w.agent, await w.actor('agent', 'careful')];
    await w.ticket();
    for (const [index, { who, what, size }] of steps.entries()) {
      const answer = await (what === 'read'
        ? verbs.callTool(agents[who]!, { tool: 'read_ticket', input: { key: 'T-1' } })
        : w.call(`results/${index}.${what}`, 'x'.repeat(size), {}, agents[who]));
      const { outcome, action, sessionId } = answer.ok ? answer.value.submission : ({} as Partial<Submission>);
      fates[outcome ? FATE_OF[outcome] : 'refused']++;
      const release =
        sessionId && outcome === 'stopped' && verbs.releaseStop(w.reviewer, { sessionId, reason: 'Fine.' });
      const card = release ? (await must(release)).action : action;
      if (card?.state === 'pending') await must(w.approve(card));
      if (index % 20 === 19) w.advance(1.5 * DAY_MS);
    }
    return fates;
  }
  const [past, future] = [await world(), await world()];
  await past.policy({ tools: { write_result: { tier: 'approval' } } });
  await play(past);
  await must(verbs.applyPolicy(future.admin, { yaml }));

  const happened = await play(future);

  expect(Math.min(...Object.values(happened))).toBeGreaterThan(3);
  expect((await forecast(past, [yaml])).draft).toEqual(happened);
}, 30_000);
