import { expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { must, refusal } from '@/test/installation';
import { elsewhere } from '@/test/people';
import { world } from '@/test/world';

const HOUR_MS = 3_600_000;

async function busyDay() {
  const w = await world();
  for (const key of ['A', 'B']) await w.ticket({ key, risk: key === 'A' ? 'low' : 'high' });
  const approved = await must(w.approve((await must(w.run('A', 'run-a'))).submission.action!));
  const stopped = (await must(w.run('B', 'run-b'))).submission;
  w.advance(HOUR_MS);
  const rejected = await must(
    w.decide(
      await w.request('results/x', '', { idempotencyKey: 'write-x' }, await w.actor('agent', 'other')),
      'reject',
      w.admin,
    ),
  );
  const read = (await must(verbs.callTool(w.agent, { tool: 'read_ticket', input: { key: 'A' } }))).submission;
  return { w, approved, stopped, rejected, read };
}

test('sessions are found by ticket, agent, reviewer, tool, outcome and time', async () => {
  const { w, approved, stopped, rejected, read } = await busyDay();
  const between = w.core.now() - HOUR_MS / 2;

  for (const [filter, expected] of [
    [{}, [read, rejected, stopped, approved]],
    [{ ticket: 'a' }, [approved]],
    [{ agent: 'Other' }, [rejected]],
    [{ agent: 'nobody' }, []],
    [{ reviewer: 'reviewer' }, [approved]],
    [{ tool: 'read_ticket' }, [read]],
    [{ outcome: 'stopped' }, [stopped]],
    [{ outcome: 'done', tool: 'write_result' }, [approved]],
    [{ from: between }, [read, rejected]],
    [{ until: between }, [stopped, approved]],
  ] as const) {
    const { items } = await must(verbs.browseSessions(w.admin, filter));
    expect([filter, items.map(({ id }) => id)]).toEqual([filter, expected.map(({ sessionId }) => sessionId)]);
  }
});

test('keys are found by their start, their ticket or their action', async () => {
  const { w, rejected } = await busyDay();
  const find = async (words?: string) =>
    (await must(verbs.browseKeys(w.admin, { find: words }))).items.map(({ key }) => key);

  expect(await Promise.all([undefined, 'run-', 'b', rejected.id, '%'].map(find))).toEqual([
    ['write-x', 'run-b', 'run-a'],
    ['run-b', 'run-a'],
    ['run-b'],
    ['write-x'],
    [],
  ]);
});

test('a trace id finds the event of its request, in its own workspace only', async () => {
  const w = await world();
  const traceId = 'tr_one';
  await refusal(verbs.callTool({ ...w.agent, traceId }, { tool: 'nothing', input: {} }), 'capability_absent');

  expect((await must(verbs.browseEvents(w.admin, { traceId }))).events).toMatchObject([
    { type: 'request.refused', actor: 'agent' },
  ]);
  expect((await must(verbs.browseEvents(await elsewhere(w), { traceId }))).events).toEqual([]);
});
