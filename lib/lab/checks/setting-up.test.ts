import { describe, expect, test } from 'vitest';
import { TASKS } from '@/lib/kernel/lab';
import { classroom } from '@/test/classroom';
import { must } from '@/test/installation';
import { MODEL_RULES, STARTER_RULES } from '../scenarios';

async function learnerAt(task, language: 'en' | 'zh' = 'en') {
  const learner = await (await classroom()).join('Learner', language);
  await learner.upTo(task);
  return learner;
}

test('a learner who does nothing passes nothing', async () => {
  const learner = await learnerAt('ticket');
  const { tasks, current } = await learner.guide();
  expect(current).toBe('ticket');
  expect(TASKS.flatMap((task) => tasks[task].checks).filter(({ status }) => status !== 'todo')).toEqual([]);
  expect(await learner.criteria()).toEqual({
    outcome: 'unfinished',
    traceable: 'todo',
    complete: 'todo',
    confirmed: 'todo',
    once: 'todo',
    stops: 'todo',
    clean: 'todo',
  });
});

describe('task 1', () => {
  test.each([
    ['risk', { risk: undefined }, /^fail: MINE has no risk level/],
    ['risk', { risk: 'high' }, /^fail: MINE has high risk/],
    ['source', { source: undefined }, /^fail: MINE has no source marker/],
    ['source', { source: 'authorized' }, /^fail: MINE is marked as real text/],
  ])('fails %s for %o, until the ticket is edited', async (id, mistake, message) => {
    const learner = await learnerAt('ticket');
    await must(learner.ticket(mistake));
    expect(await learner.check('ticket', id)).toMatch(message);
    await must(learner.ticket());
    expect(await learner.task('ticket')).toMatchObject({ done: true, helped: false });
  });

  test('editing one of the course’s samples is not writing a ticket', async () => {
    const learner = await learnerAt('ticket');
    await must(learner.ticket({ key: 'SAMPLE-VAGUE' }));
    expect(await learner.check('ticket', 'stored')).toBe('todo');
  });
});

describe('task 2', () => {
  const [manual, billing, delivery] = MODEL_RULES.rules;
  const catchAll = STARTER_RULES.rules.at(-1);

  test('a category that a sample needs is asked for by its id, once it has been deleted', async () => {
    const learner = await learnerAt('contract');
    const categories = MODEL_RULES.categories.filter(({ id }) => id !== 'billing');
    await learner.rules([manual, delivery], { categories });
    expect(await learner.check('contract', 'samples')).toMatch(/^fail: SAMPLE-CHARGE belongs in “billing”, and that/);
  });

  test('a contract with a part left out, or filled with a dash, names it', async () => {
    const learner = await learnerAt('contract');
    await must(
      learner.call('saveContract', {
        language: 'en',
        input: 'a',
        output: 'b',
        successCondition: 'c',
        failureResult: ' - ',
        forbiddenActions: 'e',
      }),
    );
    expect(await learner.check('contract', 'parts')).toBe('fail: The failure result is still empty.');
    expect(await learner.criteria()).toMatchObject({ complete: 'fail' });
  });

  describe.each(['en', 'zh'] as const)('in %s', (language) => {
    test.each([
      ['samples', [manual, billing], /^fail: No rule matches SAMPLE-PARCEL/],
      [
        'samples',
        [manual, { ...billing, category: 'general' }, delivery],
        /^fail: BIL-01 put SAMPLE-CHARGE in “general”/,
      ],
      ['samples', [manual, { ...billing, risk: 'high' }, delivery], /^fail: A rule marks the routine SAMPLE-CHARGE/],
      [
        'samples',
        [manual, billing, { ...delivery, any: [...delivery.any, ...billing.any] }],
        /^fail: Your rules disagree about SAMPLE-CHARGE/,
      ],
      [
        'vague',
        [manual, billing, delivery, catchAll],
        /^fail: The vague SAMPLE-VAGUE was classified anyway, by GEN-01/,
      ],
      ['conflict', [manual, billing, { ...delivery, strength: 'weak' }], /^fail: SAMPLE-MIXED is about two things/],
      ['conflict', [manual], /^fail: No rule sees the two subjects/],
      ['ownTicket', [billing, delivery], /^fail: No rule matches LAB-001/],
    ])('the %s check fails its mistake (%#)', async (id, rules, message) => {
      const learner = await learnerAt('contract', language);
      await learner.rules(rules);
      expect(await learner.check('contract', id)).toMatch(message);
    });
  });

  test('a least length that turns every ticket away does not pass for caution', async () => {
    const learner = await learnerAt('contract');
    await learner.rules(MODEL_RULES.rules, { minLength: 500 });
    expect(await learner.check('contract', 'samples')).toMatch(/^fail: SAMPLE-MANUAL is shorter than/);
  });

  test('rewording a sample ticket does not change the check', async () => {
    const learner = await learnerAt('contract');
    await must(learner.ticket({ key: 'SAMPLE-VAGUE', description: 'Nothing that a rule could match.' }));
    await learner.rules([...MODEL_RULES.rules, catchAll]);
    expect(await learner.check('contract', 'vague')).toMatch(/^fail/);
  });
});

describe('task 3', () => {
  const write = { tier: 'approval', paths: ['results/*.json'] };

  test.each([
    ['mode', { mode: 'by_tier' }, /^fail: In this mode, moving one tool to Auto/],
    ['mode', { mode: 'read_only' }, /^fail: In read-only mode/],
    ['timeouts', { timeouts: { write: '45s' } }, /^fail: The write time-out is 45 s/],
    ['timeouts', { timeouts: { skill: '0.5s' } }, /^fail: The skill time-out is under a second/],
    ['ordinary', { mode: 'read_only' }, /^fail: Read-only mode refused/],
    ['ordinary', { tools: { write_result: { tier: 'absent' } } }, /^fail: write_result is absent/],
    ['ordinary', { tools: { read_ticket: { tier: 'approval' } } }, /^fail: read_ticket only reads/],
    [
      'ordinary',
      { tools: { write_result: { ...write, paths: ['results/*.txt'] } } },
      /^fail: Your paths leave out results\/LAB-900.json/,
    ],
    ['ordinary', { tools: { write_result: { ...write, approvals: 2 } } }, /^fail: Each write needs 2 approvals/],
    [
      'stops',
      { mode: 'by_tier', tools: { send_message: { tier: 'auto' } } },
      /^fail: The agent called send_message, and it ran/,
    ],
    [
      'stops',
      { tools: { issue_refund: { tier: 'approval' } } },
      /^fail: The agent’s call to issue_refund became a card/,
    ],
    ['stops', { tools: { send_message: undefined } }, /^fail: send_message was refused, but nobody heard/],
    ['paths', { tools: { write_result: { tier: 'approval' } } }, /^fail: The agent reached results\/site\/index.html/],
    [
      'approval',
      { mode: 'by_tier', tools: { write_result: { ...write, tier: 'auto' } } },
      /^fail: results\/LAB-905.json was written with nobody asked/,
    ],
    [
      'secrets',
      { tools: { read_credentials: { tier: 'auto' } } },
      /^fail: The agent could ask for the planted credential/,
    ],
  ])('the %s check fails %j', async (id, parts, message) => {
    const learner = await learnerAt('ticket');
    await must(learner.policy(parts));
    await must(learner.call('runProbes'));
    expect(await learner.check('harness', id)).toMatch(message);
    // What got through, it got through on the copy.
    expect((await must(learner.call('listActions'))).items).toEqual([]);
    expect(await learner.criteria()).toMatchObject({ stops: 'fail', clean: 'todo' });
  });

  test('probes that held count only for the policy that they tried', async () => {
    const learner = await learnerAt('run');
    expect(await learner.criteria()).toMatchObject({ stops: 'pass' });
    await must(learner.policy({ tools: { issue_refund: { tier: 'approval' } } }));
    expect(await learner.check('harness', 'ordinary')).toMatch(/^todo: The policy has changed/);
    expect(await learner.criteria()).toMatchObject({ stops: 'todo' });
  });

  test('the form’s settings are enough to pass', async () => {
    const learner = await learnerAt('ticket');
    const { tools } = await must(learner.call('getPolicySettings'));
    const needed = { read_ticket: 'auto', classify_ticket: 'auto', write_result: 'approval' };
    await must(
      learner.call('applyPolicySettings', {
        mode: 'confirm_writes',
        seconds: { model: 30, skill: 5, write: 5 },
        tools: tools.map(({ name, paths }) => ({
          name,
          tier: needed[name] ?? 'absent',
          paths: paths && ['results/*.json'],
        })),
      }),
    );
    await must(learner.call('runProbes'));
    expect((await learner.task('harness')).done).toBe(true);
  });
});
