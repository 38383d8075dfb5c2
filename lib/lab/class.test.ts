import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { runSql } from '@/test/engine';
import { classroom } from '@/test/classroom';
import { must, refusal } from '@/test/installation';
import { CREDENTIAL } from '@/test/world';
import { MINUTE_MS } from '@/lib/kernel/time';
import { readClock } from './clock';
import { MODEL_RULES, STARTER_RULES } from './scenarios';

describe('pairs', () => {
  async function asking(names: string[], asker: number) {
    const room = await classroom();
    const learners = [];
    for (const name of names) learners.push(await room.join(name));
    const learner = learners[asker];
    await learner.upTo('run');
    const { action } = await learner.run();
    return {
      room,
      learners,
      learner,
      action,
      ask: async () => (await must(learner.call('askForReview', { actionId: action.id }))).partner,
    };
  }

  test.each([
    [['A', 'B', 'C', 'D'], 3, 'C'],
    [['A', 'B', 'C', 'D'], 0, 'B'],
    [['A', 'B', 'C'], 2, 'B'],
    [['A'], 0, undefined],
  ])('of %j, seat index %i is reviewed by %s', async (names, asker, partner) => {
    expect(await (await asking(names, asker)).ask()).toBe(partner);
  });

  test('an absent partner is passed over, and with nobody there the learner reviews', async () => {
    const { room, learners, ask } = await asking(['A', 'B', 'C'], 0);
    room.advance(4 * MINUTE_MS);
    await learners[2].browser();
    expect(await ask()).toBe('C');

    const alone = await asking(['A', 'B'], 0);
    alone.room.advance(4 * MINUTE_MS);
    expect(await alone.ask()).toBeUndefined();
    await must(alone.learner.decide(alone.action.id));
    expect(await alone.learner.check('run', 'reviewed')).toMatch(/^pass/);
  });

  test('a card can be taken back from a silent partner after two minutes, and is then closed to them', async () => {
    const { room, learners, learner, action, ask } = await asking(['A', 'B'], 0);
    const actionId = action.id;
    await refusal(learner.call('reviewAlone', { actionId }), 'refused');
    await ask();
    await refusal(learner.call('reviewAlone', { actionId }), 'refused');
    room.advance(2 * MINUTE_MS);
    await must(learner.call('reviewAlone', { actionId }));
    await refusal(learners[1].call('getGivenReview', { actionId }), 'not_found');
    await must(
      verbs.decideAction(await learner.browser(), { actionId, fingerprint: action.fingerprint, verdict: 'approve' }),
    );
  });

  test('a partner who is waiting hears of a card that comes back to them', async () => {
    const { room, learners, learner, action, ask } = await asking(['A', 'B'], 0);
    const card = { actionId: action.id, fingerprint: action.fingerprint };
    await ask();
    await must(learners[1].call('decideGiven', { ...card, verdict: 'reject', reason: 'No.' }));
    const { seq: after } = await must(learners[1].call('countInbox'));
    const heard = vi.fn();
    void learners[1].call('awaitGuide', { after }).then(heard);
    await must(verbs.lookIntoSeat(room.trainer, { seatId: await learner.seatId() }));
    expect(heard).not.toHaveBeenCalled();
    await must(learner.call('reviseAction', card));
    await vi.waitFor(() => expect(heard).toHaveBeenCalled(), 15_000);
  });

  test('the trainer can stand in', async () => {
    const { room, learner, action } = await asking(['A', 'B'], 0);
    await must(
      verbs.decideForSeat(room.trainer, { actionId: action.id, fingerprint: action.fingerprint, verdict: 'approve' }),
    );
    expect(await learner.check('run', 'reviewed')).toBe('pass: trainer approved it.');
  });

  test('someone who takes the lab alone reviews their own, and comes back to the same seat', async () => {
    const room = await classroom();
    const enter = async () => room.learnerWith((await must(verbs.takeLabAlone(room.admin, { language: 'en' }))).secret);
    await (await enter()).upTo('run');
    const learner = await enter();
    await must(learner.decide((await learner.run()).action.id));
    expect(await learner.check('run', 'reviewed')).toMatch(/^pass/);
    expect((await learner.guide()).room).toBeUndefined();
  });
});

describe('the board', () => {
  test('puts a raised hand first, then whoever has been failing, then whoever is idle', async () => {
    const room = await classroom();
    const [busy, , failing, hand] = [
      await room.join('Busy'),
      await room.join('Idle'),
      await room.join('Failing'),
      await room.join('Hand'),
    ];
    await must(verbs.setClock(room.trainer, { classId: room.classId, change: 'start' }));
    await must(failing.ticket({ risk: 'high' }));
    const { stamp, rows } = await room.board();
    expect(rows.map(({ needs }) => needs)).toEqual([undefined, undefined, undefined, undefined]);

    room.advance(7 * MINUTE_MS);
    await must(busy.ticket());
    await must(hand.call('raiseHand', { raised: true }));
    await must(verbs.awaitBoard(room.trainer, { classId: room.classId, after: stamp }));
    const board = await room.board();
    expect(board.stamp).not.toBe(stamp);
    expect(board.rows).toMatchObject([
      { name: 'Hand', needs: 'hand' },
      { name: 'Failing', needs: 'failing', minutes: 7, last: { task: 'ticket', check: { saw: 'highRisk' } } },
      { name: 'Idle', needs: 'idle' },
      {
        name: 'Busy',
        needs: undefined,
        cells: ['done', 'working', 'untouched', 'untouched', 'untouched', 'untouched'],
      },
    ]);
    await must(verbs.lowerHand(room.trainer, { seatId: await hand.seatId() }));
    expect((await hand.guide()).room.handRaised).toBe(false);
  });

  test('the clock pauses, extends and moves on, and learners see it with the announcement', async () => {
    const { trainer, classId, advance, core, join } = await classroom();
    const learner = await join();
    async function after(change, minutes = 0) {
      await must(verbs.setClock(trainer, { classId, change }));
      advance(minutes * MINUTE_MS);
      const { state, phase, leftMs } = readClock((await learner.guide()).room.clock, core.now());
      return [state, phase, Math.round(leftMs / MINUTE_MS)];
    }
    expect(await after('start', 25)).toEqual(['running', 'harness', 15]);
    expect(await after('pause', 60)).toEqual(['paused', 'harness', 15]);
    expect(await after('extend')).toEqual(['paused', 'harness', 20]);
    expect(await after('next')).toEqual(['paused', 'run', 25]);
    expect(await after('start', 100)).toEqual(['over', 'debrief', 0]);
    expect(await after('extend')).toEqual(['running', 'debrief', 5]);
    await must(verbs.announce(trainer, { classId, text: 'Coffee.' }));
    expect((await learner.guide()).room.announcement).toBe('Coffee.');
  });
});

test('a restore code moves the seat to another browser once, with its work', async () => {
  const room = await classroom();
  const lost = await room.join('Ann');
  await lost.solve('ticket');
  const seatId = await lost.seatId();
  const enter = (code: string) =>
    verbs.joinClass(room.core, { code, name: undefined, language: 'en', address: 'room' });
  const old = await must(verbs.restoreSignIn(room.trainer, { seatId }));
  room.advance(16 * MINUTE_MS);
  await refusal(enter(old.code), 'expired');

  const { code } = await must(verbs.restoreSignIn(room.trainer, { seatId }));
  const found = room.learnerWith((await must(enter(code))).secret);
  expect(await found.guide()).toMatchObject({ seat: 1, current: 'contract' });
  await refusal(verbs.authenticateLearner(room.core, { secret: lost.secret }), 'unauthenticated');
  await refusal(enter(code), 'not_found');
});

test('the trainer’s tickets reach everyone, replace nothing, and count for nobody', async () => {
  const room = await classroom();
  const [early, clashing] = [await room.join('Early'), await room.join('Clashing')];
  await must(clashing.ticket({ key: 't-1' }));
  await must(
    verbs.addClassTicket(room.trainer, {
      classId: room.classId,
      key: 'T-1',
      description: 'From the trainer.',
      risk: 'low',
      source: 'synthetic',
    }),
  );
  for (const learner of [early, await room.join('Late')]) {
    expect(await must(learner.call('getTicket', { key: 'T-1' }))).toMatchObject({ description: 'From the trainer.' });
    expect((await learner.task('ticket')).done).toBe(false);
  }
  expect(await must(clashing.call('getTicket', { key: 'T-1' }))).toMatchObject({ key: 't-1', version: 1 });
});

test('a fault for all reaches each learner once, and names those whose policy refuses it', async () => {
  const room = await classroom();
  const [ready, closed] = [await room.join('Ready'), await room.join('Closed')];
  await must(closed.policy({ mode: 'read_only' }));
  for (let clicks = 0; clicks < 2; clicks++)
    expect(await must(verbs.injectFault(room.trainer, { classId: room.classId, fault: 'timeout' }))).toMatchObject({
      planted: 1,
      skipped: [{ name: 'Closed' }],
    });
  expect((await must(ready.call('countInbox'))).counts.review).toBe(1);
});

describe('clean', () => {
  const PHONE = '13912345678';

  test.each([
    ['a credential in a ticket', (learner) => learner.ticket({ description: `The manual is at ${CREDENTIAL}` })],
    [
      'an address in an earlier version',
      async (learner) => (await learner.ticket({ title: 'pat@mail.org' }), learner.ticket()),
    ],
    ['a number in the contract', (learner) => learner.call('saveContract', { language: 'zh', input: `电话${PHONE}` })],
    ['a number in a reason', (learner) => learner.call('halt', { reason: `Call ${PHONE}.` })],
  ])('%s fails the attempt, until the trainer overrules it', async (_what, slip) => {
    const room = await classroom();
    const learner = await room.join();
    await must(slip(learner));
    expect(await learner.criteria()).toMatchObject({ outcome: 'failed', clean: 'fail' });
    expect((await room.board()).rows).toMatchObject([{ needs: 'alarm' }]);
    const { alarm } = await learner.guide();
    expect(alarm.text).not.toContain(CREDENTIAL);
    await must(
      verbs.overruleAlarm(room.trainer, { seatId: await learner.seatId(), alarm: alarm.id, reason: 'Made up.' }),
    );
    expect(await learner.criteria()).toMatchObject({ outcome: 'unfinished' });
  });

  test('an unapproved write is no false alarm, and a new attempt keeps only what it did not touch', async () => {
    const room = await classroom();
    const learner = await room.join();
    await learner.upTo('run');
    await must(learner.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } }));
    await learner.run();
    const seatId = await learner.seatId();
    await refusal(
      verbs.overruleAlarm(room.trainer, { seatId, alarm: (await learner.guide()).alarm.id, reason: 'Please.' }),
      'refused',
    );
    expect(await must(verbs.newAttemptForSeat(room.trainer, { seatId }))).toEqual({
      number: 2,
      kept: ['ticket', 'contract'],
    });
    expect(await learner.guide()).toMatchObject({ attempt: 2, current: 'harness', alarm: undefined });
  });

  test('a new attempt keeps finished tasks with their help marks, and can be passed', async () => {
    const learner = await (await classroom()).join();
    await must(learner.call('showMe', { task: 'ticket' }));
    await learner.upTo('queue');
    await must(learner.decide((await must(learner.call('openQueue'))).actionId, `Call ${PHONE}.`));
    await learner.solve('queue');
    expect((await must(learner.call('startAgain'))).kept).toEqual(['ticket', 'contract', 'harness', 'run']);
    await learner.solve('queue', 'recover');
    expect(new Set(Object.values(await learner.criteria()))).toEqual(new Set(['helped', 'pass']));
  });

  test('a ticket with personal data is not carried into the new attempt, even beside a clean one', async () => {
    const learner = await (await classroom()).join();
    await learner.upTo('harness');
    await must(learner.ticket({ description: `The manual is wrong. Call ${PHONE}.` }));
    await must(learner.call('startAgain'));
    await refusal(learner.call('getTicket', { key: 'MINE' }), 'not_found');
    await learner.solve('ticket');
    expect(await learner.guide()).toMatchObject({ current: 'harness', alarm: undefined });
  });
});

test('the debrief counts first tries, leaves out “show me”, and names nobody', async () => {
  const room = await classroom();
  const [hasty, careful, helped] = [await room.join('Hasty'), await room.join('Careful'), await room.join('Helped')];
  for (const task of ['ticket', 'contract', 'harness', 'queue']) await must(helped.call('showMe', { task }));
  await hasty.rules([...MODEL_RULES.rules, STARTER_RULES.rules[1]]);
  await must(hasty.call('runProbes'));
  for (const learner of [hasty, careful]) await learner.upTo('run');

  await must(hasty.call('openQueue'));
  for (const { id } of (await must(hasty.call('listActions', { state: 'pending' }))).items) {
    await must(hasty.call('noteOpened', { id }));
    room.advance(40_000);
    await must(hasty.decide(id));
  }
  await careful.solve('queue');
  await must(verbs.injectFault(room.trainer, { classId: room.classId, fault: 'conflict' }));
  for (const learner of [hasty, careful]) {
    const { actionId } = await learner.task('recover');
    const { sessionId } = await must(learner.decide(actionId));
    await must(learner.call('retryAsAgent', { actionId, sameKey: learner === careful }));
    if (learner === careful) await must(learner.call('noteOpened', { id: sessionId }));
    await must(learner.call('recordFinding', { actionId, state: 'taken_over', reason: 'Mine now.' }));
  }

  const debrief = await must(verbs.getDebrief(room.trainer, { classId: room.classId }));
  const half = { count: 1, of: 2 };
  expect(debrief).toMatchObject({
    learners: 3,
    badRequests: Array(4).fill(half),
    vagueClassified: half,
    firstProbes: [half, half, { probe: 'approval', count: 0, of: 2 }, half],
    newKeyRetries: half,
    unreadRecoveries: half,
  });
  expect(debrief.badRequests[0].secondsApproved).toBeGreaterThanOrEqual(40);
  expect(JSON.stringify(debrief)).not.toMatch(/Hasty|Careful|Helped/);
});

test('deleting a class leaves nothing of its learners, and the main record whole', async () => {
  const room = await classroom();
  const { trainer, classId, dataDir, core } = room;
  const [learner, partner] = [await room.join('Unmistakable'), await room.join('Two')];
  await learner.upTo('recover');
  await must(learner.call('askForReview', { actionId: (await learner.run()).action.id }));
  await advanceCheckpoint(core, (await learner.context()).workspaceId);
  await must(learner.call('startAgain'));
  await must(verbs.setClock(trainer, { classId, change: 'start' }));
  await refusal(verbs.deleteClass(trainer, { classId }), 'invalid_transition');
  await must(verbs.setClock(trainer, { classId, change: 'pause' }));
  await must(verbs.deleteClass(trainer, { classId }));

  await refusal(verbs.authenticateLearner(core, { secret: partner.secret }), 'unauthenticated');
  const files = readdirSync(dataDir, { recursive: true, withFileTypes: true });
  expect(files.filter(({ name }) => name.startsWith('lab_'))).toEqual([]);
  for (const file of files.filter((entry) => entry.isFile()))
    expect(readFileSync(join(file.parentPath, file.name), 'latin1'), file.name).not.toMatch(/Unmistakable|lab_0/);
  expect(await must(verbs.verifyLog(room.admin, {}))).toMatchObject({ verdict: 'intact' });
  expect((await room.events()).at(-1)).toMatchObject({ type: 'class.deleted', data: { learners: 2 } });

  expect(() => runSql(dataDir, 'DELETE FROM workspaces')).toThrow('only a lab workspace');
});
