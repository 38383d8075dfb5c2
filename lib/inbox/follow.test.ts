import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { INBOX_SORTS, INBOX_TABS } from '@/lib/kernel/inbox';
import { must, refusal } from '@/test/installation';
import { elsewhere } from '@/test/people';
import { testServer } from '@/test/postgres/databases';
import { world, type World } from '@/test/world';

const DAY_MS = 86_400_000;
const DELIVERY = 'My parcel has not arrived.';

const list = (w: World, view: object = {}, more: object = {}) => must(verbs.listInbox(w.reviewer, { view, ...more }));
const names = async (w: World, view?: object) => (await list(w, view)).rows.map(({ name }) => name);

async function run(w: World, key: string, more: object = {}) {
  await w.ticket({ key, ...more });
  return (await must(w.run(key))).submission;
}

async function mixed() {
  const w = await world();
  await run(w, 'A');
  await run(w, 'B', { risk: 'medium', description: DELIVERY });
  await w.policy({ tools: {} });
  w.advance(6.5 * DAY_MS);
  await w.request('results/c.txt', 'c', {}, await w.actor('agent', 'abe'));
  const { sessionId } = await run(w, 'D', { risk: 'high' });
  await must(verbs.releaseStop(w.reviewer, { sessionId, reason: 'Fine.' }));
  return w;
}

test('each filter and each order gives its items, and counts what the other filters leave', async () => {
  const w = await mixed();
  const C = 'write_result';

  for (const [view, expected] of [
    [{}, ['A', 'B', C, 'D']],
    [{ sort: 'newest' }, ['D', C, 'B', 'A']],
    [{ sort: 'risk' }, ['D', 'B', C, 'A']],
    [{ sort: 'agent' }, [C, 'A', 'B', 'D']],
    [{ sort: 'category' }, [C, 'A', 'D', 'B']],
    [{ risk: 'high' }, ['D']],
    [{ risk: 'none' }, [C]],
    [{ agent: 'abe' }, [C]],
    [{ tool: 'crm__refund' }, []],
    [{ category: 'billing', sort: 'risk' }, ['D', 'A']],
    [{ within: '24h', sort: 'due' }, ['A', 'B']],
    [{ within: '8h' }, []],
  ] as const) {
    const { rows, total } = await list(w, view);
    expect([view, rows.map(({ name }) => name), total]).toEqual([view, expected, expected.length]);
  }
  expect((await list(w, { category: 'billing' })).choices).toMatchObject({
    risk: [
      { value: 'high', items: 1 },
      { value: 'low', items: 1 },
    ],
    category: expect.arrayContaining([{ value: 'delivery', items: 1 }]),
  });
});

test.each(INBOX_SORTS)(
  'pages sorted by %s join up, though the last item of one is decided before the next',
  async (sort) => {
    const w = await mixed();
    const whole = await names(w, { sort });
    const seen = [];
    for (let after, more = true; more;) {
      const { rows, next } = await list(w, { sort }, { limit: 1, after });
      seen.push(rows[0]!.name);
      await must(w.decide(await w.read(rows[0]!), 'reject'));
      [after, more] = [next ?? undefined, next !== null];
    }
    expect(seen).toEqual(whole);
  },
);

test('a page hears who decided its rows, and of arrivals only where they belong among them', async () => {
  const w = await world();
  const [a, , stopped] = [await run(w, 'A'), await run(w, 'B'), await run(w, 'S', { risk: 'high' })];
  const { rows, next, seq } = await list(w, {}, { limit: 1 });
  const ids = [rows[0]!.id, stopped.stop!.id];
  const check = (through?: object) =>
    must(verbs.checkInbox(w.reviewer, { view: {}, since: seq, ids, through } as never));
  expect((await check(next!)).changed).toEqual([]);

  await must(w.approve(a.action!, w.admin));
  await must(verbs.closeSession(w.admin, { sessionId: stopped.sessionId, reason: 'No.' }));
  await run(w, 'C');

  expect(await check(next!)).toMatchObject({
    changed: [
      { name: 'A', by: w.admin.actor.name, tab: undefined, action: { state: 'done' } },
      { name: 'S', by: w.admin.actor.name, tab: undefined },
    ],
    arrived: 0,
    total: 2,
  });
  expect((await check()).arrived).toBe(2);
  const abroad = await elsewhere(w);
  expect((await must(verbs.checkInbox(abroad, { view: {}, since: 0, ids }))).changed).toEqual([]);
  for (const id of ids) await refusal(verbs.getInboxEntry(abroad, { id }), 'not_found');
});

test('a card is compared with the revision that was asked about, however many have followed', async () => {
  const w = await world();
  let action = await must(w.decide(await w.request('results/a.txt', 'pay 10'), 'request_info'));
  for (const content of ['pay 9000', 'pay 9000.']) {
    const input = { path: 'results/a.txt', content };
    action = await must(verbs.reviseAction(w.agent, { actionId: action.id, fingerprint: action.fingerprint, input }));
  }

  const { previous } = await must(verbs.getReview(w.reviewer, { actionId: action.id }));
  expect(previous?.card).toMatchObject({ revision: 1, changes: [{ after: 'pay 10' }] });
});

const STEPS = ['run', 'stop', 'approve', 'reject', 'request_info', 'renew', 'close', 'edit', 'wait', 'look'] as const;

/** What waits in each tab, worked out from the harness's own tables. */
function waiting(w: World) {
  const ids = (where: string) =>
    w
      .database()
      .prepare(`select a.id from actions a join sessions s on s.id = a.session_id where ${where} order by a.seq`)
      .pluck()
      .all();
  return {
    review: ids("a.state = 'pending'"),
    stopped: w.database().prepare('select id from stops where resolution is null order by seq').pluck().all(),
    unknown: ids("a.state = 'unknown'"),
    asked: ids("a.state = 'needs_info'"),
    lapsed: ids("a.state in ('stale', 'expired', 'failed') and s.state <> 'closed'"),
  };
}

// Its oracle reads the SQLite file.
test.skipIf(testServer())(
  'the index and its tallies agree with the tables, whatever happens and whenever it is read',
  async () => {
    const steps = fc.array(fc.tuple(fc.constantFrom(...STEPS), fc.nat(4)), { minLength: 25, maxLength: 40 });
    await fc.assert(
      fc.property(steps, async (plan) => {
        const w = await world();
        const sessions: string[] = [];
        for (const [index, [step, pick]] of plan.entries()) {
          const action = (await w.actions()).at(-1 - pick);
          if (step === 'run' || step === 'stop')
            sessions.push((await run(w, `T-${index}`, { risk: step === 'stop' ? 'high' : 'low' })).sessionId);
          else if (step === 'wait') w.advance(4 * DAY_MS);
          else if (step === 'look') await Promise.all([w.inbox(), w.inbox()]);
          else if (step === 'close')
            await verbs.closeSession(w.reviewer, { sessionId: sessions.at(-1 - pick) ?? '-', reason: 'No.' });
          else if (!action) continue;
          else if (step === 'edit') await w.ticket({ key: action.ticket!.key, description: `${DELIVERY} ${index}` });
          else if (step === 'renew')
            await verbs.reviseAction(w.reviewer, { actionId: action.id, fingerprint: action.fingerprint });
          else await w.decide(action, step);
        }
        const expected = waiting(w);
        for (const tab of INBOX_TABS) {
          const { rows, total, counts } = await list(w, { tab });
          expect([tab, rows.map(({ id }) => id), total, counts[tab]]).toEqual([
            tab,
            expected[tab],
            expected[tab].length,
            total,
          ]);
        }
      }),
      { seed: 7, numRuns: 8 },
    );
  },
  60_000,
);
