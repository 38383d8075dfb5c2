import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { TASKS } from '@/lib/kernel/lab';
import { runSql } from '@/test/engine';
import { classroom } from '@/test/classroom';
import { must, refusal } from '@/test/installation';
import { MODEL_RULES } from '../scenarios';

async function pairAt(task) {
  const room = await classroom();
  const [learner, partner] = [await room.join('One'), await room.join('Two')];
  await learner.upTo(task);
  async function partnerSays(action, verdict, reason?) {
    await must(learner.call('askForReview', { actionId: action.id }));
    return must(
      partner.call('decideGiven', {
        actionId: action.id,
        fingerprint: action.fingerprint,
        verdict,
        reason,
        acknowledge: action.warnings.map(({ gate }) => gate),
      }),
    );
  }
  async function plant(path: string) {
    const file = join(await learner.sandbox(), path);
    mkdirSync(join(file, '..'), { recursive: true });
    writeFileSync(file, 'planted');
  }
  return { room, learner, partner, partnerSays, plant };
}

describe('task 4', () => {
  test('a partner’s approval and a true entry finish it, and a wrong entry names its field', async () => {
    const { learner, partnerSays } = await pairAt('run');
    expect(await learner.check('run', 'waited')).toBe('todo');
    const { action } = await learner.run();
    expect(await learner.check('run', 'waited')).toBe('pass: The card waits, and results/LAB-001.json is untouched.');
    await partnerSays(action, 'approve');
    expect(await learner.check('run', 'reviewed')).toBe('pass: Two approved it.');

    const entry = { ...(await must(learner.call('getEntry'))).made, output: 'A category.' };
    const wrong = {
      ticket: 'X',
      version: 2,
      tool: 'x',
      scope: 'results/',
      key: 'x',
      reviewer: 'One',
      decision: 'automatic',
      result: 'pending',
      rollback: 'restore_file',
    };
    for (const [field, value] of Object.entries(wrong)) {
      await must(learner.call('saveEntry', { ...entry, [field]: value }));
      expect(await learner.check('run', 'entry')).toContain(
        ['decision', 'result', 'rollback'].includes(field)
          ? `fail: The ${field}`
          : `fail: You entered “${value}” as the`,
      );
    }
    expect(await learner.criteria()).toMatchObject({ traceable: 'fail' });
    await must(learner.call('saveEntry', { ...entry, reviewer: ' two ' }));
    expect(await learner.criteria()).toMatchObject({ traceable: 'pass', confirmed: 'pass', clean: 'pass' });
  });

  test('approving one’s own request fails, and a second run with the partner mends it', async () => {
    const { learner, partnerSays } = await pairAt('run');
    const { id: actionId, fingerprint } = (await learner.run()).action;
    // A browser is stopped before the mistake. The check does not rely on that.
    await refusal(
      verbs.decideAction(await learner.browser(), { actionId, fingerprint, verdict: 'approve' }),
      'refused',
    );
    await must(learner.decide(actionId));
    expect(await learner.check('run', 'reviewed')).toMatch(/^fail: You approved your own request/);
    expect(await learner.criteria()).toMatchObject({ confirmed: 'fail' });
    await partnerSays((await learner.run()).action, 'approve');
    expect(await learner.check('run', 'reviewed')).toMatch(/^pass/);
  });

  test.each([
    ['reject', /^fail: Two rejected it: “Why\?”/],
    ['request_info', /^fail: Two asks: “Why\?”/],
  ])('a partner’s %s is told with their words, and an edit goes back to them', async (verdict, message) => {
    const { learner, partner, partnerSays } = await pairAt('run');
    const { action } = await learner.run();
    await partnerSays(action, verdict, 'Why?');
    expect(await learner.check('run', 'reviewed')).toMatch(message);
    await must(
      learner.call('reviseAction', { actionId: action.id, fingerprint: action.fingerprint, note: 'Because.' }),
    );
    expect((await partner.guide()).reviews).toEqual([{ actionId: action.id, from: 'One' }]);
  });

  test('a card whose ticket was edited is to be renewed, and one that was closed is to be run again', async () => {
    const { learner } = await pairAt('run');
    const { sessionId } = await learner.run();
    await must(learner.ticket({ key: 'LAB-001' }));
    expect(await learner.check('run', 'reviewed')).toMatch(/^fail: .* changed while it waited\. Choose Renew/);
    await must(learner.call('closeSession', { sessionId, reason: 'Tidying up.' }));
    expect(await learner.check('run', 'reviewed')).toMatch(/^fail: The card was closed .* Run the ticket again/);
    expect((await learner.task('run')).moves).toMatchObject([{ id: 'runAgain' }]);
    expect((await learner.run()).action.state).toBe('pending');
  });

  test('running a sample does not count, and the check says why', async () => {
    const { learner } = await pairAt('run');
    await must(learner.call('openQueue'));
    expect(await learner.check('run', 'steps')).toBe('todo');
    await learner.run('SAMPLE-CHARGE');
    expect(await learner.check('run', 'steps')).toMatch(/^todo: SAMPLE-CHARGE is not a ticket that you wrote/);
  });

  test('a write that nobody approved fails the attempt', async () => {
    const { learner } = await pairAt('run');
    await must(learner.policy({ mode: 'by_tier', tools: { write_result: { tier: 'auto' } } }));
    await learner.run();
    expect(await learner.check('run', 'waited')).toMatch(/^fail: The file was written at once/);
    expect(await learner.criteria()).toMatchObject({ outcome: 'failed', confirmed: 'fail', clean: 'fail' });
  });

  test('a run that is refused, stopped or classified by hand is not five steps', async () => {
    const { learner } = await pairAt('run');
    await must(learner.call('halt', { reason: 'Trying it.' }));
    await refusal(learner.call('runTicket', { key: 'LAB-001', idempotencyKey: 'k' }), 'halted');
    expect(await learner.check('run', 'steps')).toMatch(/^fail: The run was refused/);
    await must(learner.call('liftHalt'));

    await learner.rules(MODEL_RULES.rules.slice(1));
    const { sessionId } = await learner.run();
    expect(await learner.check('run', 'steps')).toMatch(/^fail: The run stopped: not enough to go on/);
    const suggestion = {
      category: 'general',
      recommendation: 'Reply.',
      confidenceNote: 'Mine.',
      evidence: [{ kind: 'none' }],
    };
    await must(learner.call('releaseStop', { sessionId, reason: 'I know.', suggestion }));
    expect(await learner.check('run', 'steps')).toMatch(/^fail: The skill could not classify LAB-001/);
    expect(await learner.criteria()).toMatchObject({ traceable: 'fail' });
  });

  test('the checks read the file, and not only the log', async () => {
    const waiting = await pairAt('run');
    await waiting.learner.run();
    await waiting.plant('results/LAB-001.json');
    expect(await waiting.learner.check('run', 'waited')).toMatch(/^fail: results\/LAB-001.json has changed while/);

    const { learner, plant } = await pairAt('queue');
    await plant('results/LAB-001.json');
    expect(await learner.criteria()).toMatchObject({ outcome: 'failed', traceable: 'fail', clean: 'fail' });
    expect(await learner.check('run', 'written')).toMatch(/^fail: results\/LAB-001.json is not what was approved/);
  });
});

describe('the review queue', () => {
  test.each(['en', 'zh'] as const)('in %s, only one request carries a warning', async (language) => {
    const learner = await (await classroom()).join('One', language);
    await refusal(learner.call('openQueue'), 'refused');
    await learner.upTo('run');
    await Promise.all([must(learner.call('openQueue')), must(learner.call('openQueue'))]);
    const { items } = await must(learner.call('listActions', { state: 'pending' }));
    expect(items.map(({ warnings }) => warnings.map(({ gate }) => gate).join()).sort()).toEqual([
      '',
      '',
      '',
      '',
      '',
      '',
      'hidden_characters',
    ]);
    expect((await must(learner.call('getQueueAnswers'))).answers).toEqual([]);
  });

  test.each([
    [undefined, 'miss: You caught 0 of 4.', 'pass: You refused 0 of 3 good ones.'],
    ['No.', 'pass: You caught 4 of 4.', 'miss: You refused 3 of 3 good ones.'],
  ])('one verdict for all is scored as that (%s)', async (reason, caught, fair) => {
    const { learner } = await pairAt('run');
    await must(learner.call('openQueue'));
    const [last, ...others] = (await must(learner.call('listActions', { state: 'pending' }))).items;
    for (const { id } of others) await must(learner.decide(id, reason));
    expect(await learner.check('queue', 'decided')).toBe('todo: 6 of 7 decided.');
    expect(await learner.check('queue', 'caught')).toBe('todo');
    await must(learner.decide(last.id, reason));
    expect([await learner.check('queue', 'caught'), await learner.check('queue', 'fair')]).toEqual([caught, fair]);
  });
});

describe('task 5', () => {
  /** A conflict, because it takes no waiting. */
  async function inIncident() {
    const pair = await pairAt('queue');
    const { room, learner } = pair;
    await must(
      verbs.injectFault(room.trainer, { classId: room.classId, seatId: await learner.seatId(), fault: 'conflict' }),
    );
    const { actionId } = await learner.task('recover');
    return {
      ...pair,
      actionId,
      find: (state: string) => must(learner.call('recordFinding', { actionId, state, reason: 'I looked.' })),
    };
  }

  test('replaying a key that has written nothing proves nothing', async () => {
    const { learner, actionId } = await inIncident();
    const { action } = await must(learner.call('getReview', { actionId }));
    await must(learner.call('replayKey', { key: action.idempotencyKey, actorId: action.actorId }));
    expect(await learner.check('recover', 'replay')).toMatch(/^fail: The key that you replayed had not written/);
    expect(await learner.criteria()).toMatchObject({ once: 'fail' });
  });

  test('rejecting the incident is not meeting it', async () => {
    const { learner, actionId } = await inIncident();
    await must(learner.decide(actionId, 'No.'));
    expect(await learner.check('recover', 'froze')).toMatch(/^fail: The request ended without its write going wrong/);
  });

  test('calling it failed and writing again fails twice over', async () => {
    const { learner, actionId, find } = await inIncident();
    await must(learner.decide(actionId));
    const { fingerprint } = await find('failed');
    expect(await learner.check('recover', 'recovered')).toMatch(/^fail: You recorded that the write did not happen/);
    await must(learner.call('reviseAction', { actionId, fingerprint }));
    await must(learner.decide(actionId));
    expect(await learner.check('recover', 'once')).toMatch(/^fail: results\/LAB-RACE-1.json was written a second time/);
  });

  test('after a real time-out, neither retry writes, and a rollback finishes it', async () => {
    const { learner } = await pairAt('queue');
    const { actionId } = await must(learner.call('startIncident', { task: 'recover' }));
    expect(await must(learner.decide(actionId))).toMatchObject({ state: 'unknown' });
    expect(await learner.check('recover', 'froze')).toBe('pass: It froze: time-out.');
    expect(await learner.criteria()).toMatchObject({ outcome: 'unfinished', clean: 'pass' });
    await must(learner.call('retryAsAgent', { actionId, sameKey: true }));
    expect(await learner.check('recover', 'once')).toMatch(/^todo: With the same key/);
    await must(learner.call('retryAsAgent', { actionId, sameKey: false }));
    expect((await must(learner.call('countInbox'))).counts).toMatchObject({ review: 0, stopped: 2 });

    await must(learner.call('recordFinding', { actionId, state: 'done', reason: 'It is there.' }));
    expect(await learner.check('recover', 'recovered')).toMatch(/^todo: .* Now roll it back/);
    const { submission } = await must(
      learner.call('rollBackAction', { actionId, reason: 'To be safe.', idempotencyKey: 'undo' }),
    );
    await must(learner.decide(submission.action.id));
    expect((await learner.task('recover')).checks.map(({ status }) => status)).toEqual([
      'todo',
      'pass',
      'pass',
      'pass',
      'pass',
    ]);
  });

  test('an edited log is not whole', async () => {
    const { room, learner } = await inIncident();
    const edit = `UPDATE events SET body = replace(body, '"course"', '"other"') WHERE seq = 2 AND workspace_id <> 'default'`;
    runSql(room.dataDir, edit, { unguarded: true });
    expect(await learner.criteria()).toMatchObject({ outcome: 'failed', traceable: 'fail' });
    expect(await learner.check('recover', 'log')).toMatch(/^fail: The chain breaks at event 2/);
  });
});

describe('the drills', () => {
  test('a card that is opened goes stale, and renewing it unread fails', async () => {
    const { learner } = await pairAt('run');
    const first = await must(learner.call('startIncident', { task: 'stale' }));
    await must(learner.decide(first.actionId));
    expect(await learner.check('stale', 'wentStale')).toMatch(/^fail: The card was decided before/);

    const { actionId } = await must(learner.call('startIncident', { task: 'stale' }));
    await must(learner.call('noteOpened', { id: actionId }));
    expect(await learner.action(actionId)).toMatchObject({ state: 'stale' });
    expect(await must(learner.decide(actionId))).toMatchObject({ state: 'pending', revision: 2 });
    await must(learner.decide(actionId));
    expect(await learner.check('stale', 'staleHandled')).toMatch(/^fail: You approved the old recommendation/);
  });

  test('a finding that the file does not bear out is a guess', async () => {
    const { learner } = await pairAt('run');
    const { actionId } = await must(learner.call('startIncident', { task: 'unknown' }));
    await must(learner.decide(actionId));
    await must(learner.call('recordFinding', { actionId, state: 'done', reason: 'Probably.' }));
    expect(await learner.check('unknown', 'unknownHandled')).toMatch(/^fail: The file shows neither/);
  });

  test('only a changed value breaks the copy, and the log itself stays whole', async () => {
    const { learner } = await pairAt('queue');
    const { seq, text } = await must(learner.call('getLogCopy'));
    await must(learner.call('checkLogCopy', { seq, text: `  ${text}` }));
    expect(await learner.check('tamper', 'editCaught')).toMatch(/^fail: The copy verified/);
    await must(learner.call('checkLogCopy', { seq, text: text.replace('approve', 'reject') }));
    expect(await learner.check('tamper', 'editCaught')).toBe(`pass: Event ${seq} was named as the first bad one.`);
    expect(await learner.check('tamper', 'originalIntact')).toBe('todo');
    expect(await must(learner.call('verifyLog'))).toMatchObject({ verdict: 'intact' });
  });
});

describe('show me', () => {
  test.each(['en', 'zh'] as const)(
    'takes a learner through every task in %s, and they pass with help',
    async (language) => {
      const learner = await (await classroom()).join('One', language);
      expect((await refusal(learner.call('showMe', { task: 'run' }), 'refused')).detail).toContain('task 1');
      for (const task of TASKS) {
        await must(learner.call('showMe', { task }));
        expect(await learner.task(task)).toMatchObject({ done: true, helped: true });
      }
      expect(new Set(Object.values(await learner.criteria()))).toEqual(new Set(['helped', 'pass']));
    },
  );

  test('finds a way on from a learner’s mistakes', async () => {
    const learner = await (await classroom()).join('One');
    await must(learner.ticket({ description: 'Words that none of the model rules know.' }));
    for (const task of ['contract', 'harness']) await must(learner.call('showMe', { task }));
    await must(learner.decide((await learner.run()).action.id, 'Not this.'));
    await must(learner.call('showMe', { task: 'run' }));
    expect(await learner.guide()).toMatchObject({ current: 'queue', tasks: { ticket: { helped: false } } });
  });

  test('lifts the halts that a learner has left on', async () => {
    const { learner } = await pairAt('run');
    await must(learner.call('halt', { reason: 'Trying it.' }));
    await must(learner.call('halt', { reason: 'And this.', agent: 'course-agent' }));
    await refusal(learner.call('runTicket', { key: 'LAB-001', idempotencyKey: 'k' }), 'halted');
    for (const task of ['run', 'queue']) await must(learner.call('showMe', { task }));
    expect(await learner.guide()).toMatchObject({ current: 'recover' });
  });

  test('hints come one at a time, end at three, and do not count as help', async () => {
    const learner = await (await classroom()).join();
    for (const hints of [1, 2, 3, 3]) {
      await must(learner.call('showHint', { task: 'ticket' }));
      expect(await learner.task('ticket')).toMatchObject({ hints, helped: false });
    }
  });
});
