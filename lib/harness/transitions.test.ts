import { eq } from 'drizzle-orm';
import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import type { Result } from '@/lib/kernel/problem';
import { ACTION_STATES, type ActionState } from '@/lib/kernel/records';
import { must } from '@/test/installation';
import { actionIn, WEEK_MS } from '@/test/states';
import { world, type World } from '@/test/world';
import type { Action } from './present';
import { sweep } from './sweep';
import { canMove } from './transitions';

const done = async (work: Promise<unknown>): Promise<Result<unknown>> => ({ ok: true, value: await work });

// The admin decides, so that no command is a reviewer's repeat of the decision that led to the state.
const COMMANDS = {
  approve: (w, action) => w.decide(action, 'approve', w.admin),
  reject: (w, action) => w.decide(action, 'reject', w.admin),
  ask: (w, action) => w.decide(action, 'request_info', w.admin),
  agentRevises: (w, { id, fingerprint }) => verbs.reviseAction(w.agent, { actionId: id, fingerprint }),
  personRevises: (w, { id, fingerprint }) => verbs.reviseAction(w.admin, { actionId: id, fingerprint }),
  withdraw: (w, { id }) => verbs.withdrawAction(w.agent, { actionId: id, reason: 'No.' }),
  finding: (w, { id }) => verbs.recordFinding(w.admin, { actionId: id, state: 'failed', reason: 'Looked.' }),
  rollBack: (w, { id }) => verbs.rollBackAction(w.admin, { actionId: id, reason: 'Undo.', idempotencyKey: 'undo' }),
  closeSession: (w, { sessionId }) => verbs.closeSession(w.admin, { sessionId, reason: 'Enough.' }),
  changePolicy: (w) => done(w.policy({ tools: { write_result: { tier: 'approval', approvals: 2 } } })),
  weekPasses: (w) => (w.advance(WEEK_MS), done(sweep(w.core))),
} satisfies Record<string, (w: World, action: Action) => Promise<Result<unknown>>>;

/** A state that the command leads to, `=` for success with no change of state, or the code of its refusal after a `!`. */
const NO = '!invalid_transition';
// prettier-ignore
const EXPECTED: Record<ActionState, string[]> = {
  //            approve         reject      ask           agentRevises personRevises withdraw     finding   rollBack closeSession changePolicy weekPasses
  pending:     ['done',         'rejected', 'needs_info', 'pending',   'pending',    'withdrawn', NO,       NO,      'withdrawn', 'stale',     'expired'],
  needs_info:  [NO,             'rejected', NO,           'pending',   'pending',    'withdrawn', NO,       NO,      'withdrawn', 'stale',     'expired'],
  applying:    ['!in_progress', NO,         NO,           NO,          NO,           NO,          NO,       NO,      '=',         '=',         'failed'],
  done:        [NO,             NO,         NO,           NO,          NO,           NO,          NO,       '=',     '=',         '=',         '='],
  failed:      [NO,             NO,         NO,           NO,          'pending',    NO,          NO,       NO,      '=',         '=',         '='],
  unknown:     [NO,             NO,         NO,           NO,          NO,           NO,          'failed', NO,      '=',         '=',         '='],
  rejected:    [NO,             NO,         NO,           NO,          'pending',    NO,          NO,       NO,      '=',         '=',         '='],
  expired:     ['!expired',     '!expired', '!expired',   'pending',   'pending',    NO,          NO,       NO,      '=',         '=',         '='],
  stale:       ['!stale',       '!stale',   '!stale',     'pending',   'pending',    NO,          NO,       NO,      '=',         '=',         '='],
  withdrawn:   [NO,             NO,         NO,           NO,          NO,           NO,          NO,       NO,      '=',         '=',         '='],
  taken_over:  [NO,             NO,         NO,           NO,          NO,           NO,          NO,       NO,      '=',         '=',         '='],
  rolled_back: [NO,             NO,         NO,           NO,          NO,           NO,          NO,       NO,      '=',         '=',         '='],
};

describe.each(ACTION_STATES)('an action that is %s', (state) => {
  const cases = Object.entries(COMMANDS).map(([name, command], index) => ({
    name,
    command,
    expected: EXPECTED[state][index]!,
  }));

  test.each(cases)('$name gives $expected', async ({ command, expected }) => {
    const w = await world();
    const action = await actionIn(w, state);
    const files = w.files();

    const result = await command(w, action);

    const after = await w.read(action);
    expect(result.ok ? undefined : `!${result.problem.code}`).toBe(expected.startsWith('!') ? expected : undefined);
    expect(after.state).toBe(/^[!=]/.test(expected) ? state : expected);
    expect(after.fingerprint !== action.fingerprint).toBe(expected === 'pending');
    expect(w.files()).toEqual(expected === 'done' ? { 'results/note.txt': 'text\n' } : files);
    if (!result.ok) expect((await w.events()).at(-1)).toMatchObject({ type: 'request.refused', actionId: action.id });
  });
});

test('the database allows exactly the transitions of the table', async () => {
  const w = await world();
  await actionIn(w, 'done');
  const { db, t } = w.core.store.reader;
  const [approved] = await db.select().from(t.actions);
  const [decision] = await db.select().from(t.decisions);

  const allowed = (from: ActionState, to: ActionState) =>
    w.core.store
      .write('default', async (tx) => {
        const id = `${from} to ${to}`;
        await tx.db.insert(t.actions).values({ ...approved!, id, state: from });
        await tx.db.insert(t.decisions).values({ ...decision!, actionId: id });
        await tx.db.update(t.actions).set({ state: to }).where(eq(t.actions.id, id));
      })
      .then(
        () => true,
        (error) => void expect((error.cause ?? error).message).toBe('not a transition of an action'),
      );

  for (const from of ACTION_STATES) {
    const answers = await Promise.all(ACTION_STATES.map((to) => allowed(from, to)));
    expect([from, ACTION_STATES.filter((_, index) => answers[index])]).toEqual([
      from,
      ACTION_STATES.filter((to) => canMove(from, to)),
    ]);
  }
});

test('the database refuses an intent that nobody approved, and any change to the record', async () => {
  const w = await world();
  await actionIn(w, 'done');
  await w.ticket();
  const { id } = await w.request('results/other.txt');

  expect(() => w.sql(`UPDATE actions SET state = 'applying' WHERE id = '${id}'`)).toThrow('nobody approved');
  for (const change of [
    'events SET type',
    'decisions SET reviewer_name',
    'cards SET body',
    'idempotency_keys SET call_digest',
    'ticket_versions SET description',
  ]) {
    expect(() => w.sql(`UPDATE ${change} = 'x'`)).toThrow(/only grow|never change/);
  }
  for (const table of ['events', 'decisions', 'cards', 'idempotency_keys', 'ticket_versions']) {
    expect(() => w.sql(`DELETE FROM ${table}`)).toThrow(/only grow|never/);
  }
  expect((await must(verbs.verifyLog(w.admin, {}))).verdict).toBe('intact');
});
