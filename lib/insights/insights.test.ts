import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import type { Action } from '@/lib/harness/present';
import type { Period } from '@/lib/kernel/insights';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '@/lib/kernel/time';
import { must, refusal, temporaryFolder } from '@/test/installation';
import { SUGGESTION, world } from '@/test/world';
import { countAll, countOn } from './follow';
import { stepsOf } from './timeline';

/** Its clock moves only when the test moves it. */
async function watched() {
  let now = Date.parse('2031-03-10T12:30:00Z');
  const w = await world(temporaryFolder(), { now: () => now });
  let made = 0;
  let traces = 0;
  return {
    ...w,
    pass: (ms: number) => void (now += ms),
    insights: (period: Period = '7d', timeZone = 'UTC') => must(verbs.getInsights(w.reviewer, { period, timeZone })),
    write: (content = 'text') => w.request(`results/${++made}.txt`, content),
    async triage(more = {}) {
      const { key } = await w.ticket({ key: `T-${++made}`, ...more });
      return (await must(w.run(key))).submission;
    },
    /** In a request of its own, unless a trace id is given. */
    decide: (action: Action, verdict: Parameters<typeof w.decide>[1], as = w.reviewer, traceId = `tr_${++traces}`) =>
      must(w.decide(action, verdict, { ...as, traceId })),
  };
}

const totals = (sums: { subject: string; total: number }[]) =>
  Object.fromEntries(sums.map(({ subject, total }) => [subject, total]));

test('it gives verdicts, waits, the queue and stops as they happened', async () => {
  const w = await watched();
  const cards = [(await w.triage()).action!, (await w.triage()).action!, await w.write(), await w.write()];
  await w.triage({ risk: 'high' });
  w.pass(40_000);
  await w.decide(cards[0], 'approve');
  w.pass(2 * DAY_MS);
  await w.decide(cards[1], 'reject');
  await w.decide(cards[2], 'request_info');
  await w.write();
  const { by, queue, steps, waits, behind } = await w.insights();

  expect(behind).toBe(0);
  expect(by.tool).toMatchObject([{ subject: 'write_result', total: 3, rejected: 1, asked: 1 }]);
  expect([by.agent, by.category, by.stop].map(totals)).toEqual([{ agent: 3 }, { billing: 2 }, { high_risk: 1 }]);
  expect(steps.map(({ peak }) => peak)).toEqual([0, 0, 0, 0, 4, 3, 3]);
  expect(steps.at(-1)).toMatchObject({ approved: 0, rejected: 1, asked: 1 });
  expect(waits).toMatchObject({ halfMs: 3 * DAY_MS, bars: [0, 1, 0, 0, 0, 0, 2].map((count) => ({ count })) });
  expect(queue).toMatchObject({ size: 2, oldestMs: 2 * DAY_MS + 40_000 });
  expect(queue.ages.map(({ count }) => count)).toEqual([1, 0, 0, 0, 1, 0]);
  expect(totals((await w.insights('24h')).by.tool)).toEqual({ write_result: 2 });
});

test('a period starts at the viewer’s own midnight, also when the clocks change', async () => {
  const w = await watched();
  await w.decide(await w.write(), 'approve');
  w.pass(6 * DAY_MS + 4 * HOUR_MS);

  // At 16:30 UTC it is already the next day in Shanghai, so that decision is eight days back.
  expect((await w.insights('7d', 'UTC')).by.tool).toHaveLength(1);
  expect((await w.insights('7d', 'America/Los_Angeles')).by.tool).toHaveLength(1);
  expect((await w.insights('7d', 'Asia/Shanghai')).by.tool).toEqual([]);
  const clock = new Intl.DateTimeFormat('en-GB', { timeZone: 'America/New_York', hour: '2-digit' });
  for (const day of ['2031-03-20', '2031-11-20']) {
    const starts = stepsOf('30d', Date.parse(day), 'America/New_York');
    expect([...new Set(starts.map((start) => clock.format(start)))]).toEqual(['00']);
    expect(Math.round((starts.at(-1)! - starts[0]) / DAY_MS)).toBe(29);
  }
  await refusal(verbs.getInsights(w.reviewer, { period: '7d', timeZone: 'Mars/Olympus' }), 'invalid_input');
});

test('it counts how reviewers corrected the skill, and leaves an outside agent out of that', async () => {
  const w = await watched();
  const edit = ({ id, fingerprint }: Action, category: string) =>
    must(verbs.reviseAction(w.reviewer, { actionId: id, fingerprint, suggestion: { ...SUGGESTION, category } }));
  await w.decide((await w.triage()).action!, 'approve');
  await w.decide((await w.triage()).action!, 'reject');
  await w.decide(await edit((await w.triage()).action!, 'billing'), 'approve');
  await w.decide(await edit(await edit((await w.triage()).action!, 'account'), 'returns'), 'approve');
  const { sessionId } = await w.triage({ risk: 'high' });
  const suggestion = { ...SUGGESTION, category: 'returns' };
  await w.decide(
    (await must(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Seen.', suggestion }))).action!,
    'approve',
  );
  await w.ticket({ key: 'OUT-1' });
  await w.decide(await edit((await must(w.suggest({ key: 'OUT-1' }))).submission.action!, 'returns'), 'approve');
  const { by } = await w.insights();

  expect(totals(by.skill)).toEqual({ kept: 1, rejected: 1, reworded: 1, recategorised: 2 });
  expect(totals(by.correction)).toEqual({ '["billing","returns"]': 2 });
});

describe('signs of rubber-stamping', () => {
  const named = async (w: Awaited<ReturnType<typeof watched>>) =>
    (await w.insights()).signs.named.map(({ kind, facet, subject }) => `${kind} ${facet} ${subject}`);

  test('a backlog cleared at a card a second names the reviewer, the tool and the rules, with examples', async () => {
    const w = await watched();
    const rules = [{ when: 'input.content.contains("billing")', then: 'approval', reason: 'Money' }];
    await w.policy({ tools: { write_result: { tier: 'approval', rules } } });
    const cards = [];
    for (let count = 0; count < 12; count++) cards.push((await w.triage()).action!);
    w.pass(HOUR_MS);
    for (const card of cards) {
      await w.decide(card, 'approve');
      w.pass(1000);
    }

    expect(await named(w)).toEqual([
      'quick reviewer reviewer',
      'quick policy_rule write_result: Money',
      'quick tool write_result',
      'quick classification_rule BILL-01',
      'quick classification_rule BILL-08',
    ]);
    expect((await w.insights()).signs.named[0]).toMatchObject({
      total: 12,
      quick: 11,
      examples: [11, 10, 9].map((index) => ({ id: cards[index].id, name: `T-${index + 1}` })),
    });
  });

  test.each([
    [MINUTE_MS, []],
    [5000, ['quick reviewer reviewer', 'quick tool write_result']],
  ])('the twelve cards of a batch share the %i ms before it', async (ms, expected) => {
    const w = await watched();
    const cards = await Promise.all(Array.from({ length: 12 }, () => w.write()));
    w.pass(ms);
    for (const card of cards) await w.decide(card, 'approve', w.reviewer, 'tr_batch');

    expect(await named(w)).toEqual(expected);
  });

  test('warnings that are waved through are a sign, and so is never objecting', async () => {
    const w = await watched();
    for (let count = 0; count < 3; count++) await w.decide(await w.write('a\u200bb'), 'approve', w.admin);
    for (const card of await Promise.all(Array.from({ length: 100 }, () => w.write()))) {
      w.pass(MINUTE_MS);
      await w.decide(card, 'approve');
    }
    expect(await named(w)).toEqual([
      'unheeded reviewer admin',
      'unopposed reviewer reviewer',
      'unheeded tool write_result',
    ]);

    await w.decide(await w.write(), 'reject');
    expect(await named(w)).not.toContain('unopposed reviewer reviewer');
  });
});

test('the tallies agree with the tables, whenever and by however many they are counted', async () => {
  const step = fc.record({
    what: fc.constantFrom('write', 'write', 'approve', 'reject', 'request_info', 'revise', 'withdraw', 'count'),
    pick: fc.nat(),
    hours: fc.constantFrom(0, 0, 1, 30),
  } as const);
  await fc.assert(
    fc.property(fc.array(step, { minLength: 40, maxLength: 40 }), async (steps) => {
      const w = await watched();
      for (const { what, pick, hours } of steps) {
        w.pass(hours * HOUR_MS);
        const actions = await w.actions();
        const action = actions[pick % actions.length];
        if (what === 'count') await Promise.all([countOn(w.core, 'default'), countAll(w.core)]);
        else if (what === 'write' || !action) await w.write();
        else if (what === 'withdraw') await verbs.withdrawAction(w.agent, { actionId: action.id, reason: 'No.' });
        else if (what === 'revise')
          await verbs.reviseAction(w.reviewer, { actionId: action.id, fingerprint: action.fingerprint });
        else await w.decide(action, what).catch(() => undefined);
      }
      w.pass(HOUR_MS);
      const { by, steps: days, queue } = await w.insights('90d');
      const verdicts = (await w.actions()).flatMap(({ decisions }) => decisions.map(({ verdict }) => verdict));
      const count = (wanted: string) => verdicts.filter((verdict) => verdict === wanted).length;

      expect(by.tool[0]).toMatchObject({ total: verdicts.length, rejected: count('reject') });
      expect(days.reduce((sum, { approved }) => sum + approved, 0)).toBe(count('approve'));
      expect((await w.insights('24h')).steps.at(-1)!.peak).toBe(queue.size);
    }),
    { seed: 7, numRuns: 5 },
  );
});
