import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { verbs } from '@/lib/countersign';
import { hasValidSignature } from '@/lib/log/signing';
import { classroom, policyWith } from '@/test/classroom';
import { must, refusal } from '@/test/installation';
import { MINUTE_MS } from '@/lib/kernel/time';
import { WRONG_CODES_A_MINUTE } from './guesses';
import { LAB_LIMITS } from './limits';
import { note } from './notes';

const guarded = Object.entries(verbs).filter(([, verb]) => 'needs' in verb);
const needing = (...permissions: string[]) => guarded.filter(([, verb]) => permissions.includes(verb['needs']));

describe('a learner', () => {
  test('is refused every verb for admins, trainers, agents, tokens and bulk work', async () => {
    const context = await (await (await classroom()).join()).context();
    const closed = needing('administer', 'teach', 'propose', 'hold_tokens', 'work_in_bulk', 'see_connectors');
    expect(closed.length).toBeGreaterThan(30);
    for (const [, verb] of closed) await refusal(verb(context, {}), 'forbidden');
  });

  test('finds nothing of the main workspace or of another learner’s', async () => {
    const room = await classroom();
    await must(
      verbs.saveTicket(room.admin, {
        key: 'MAIN',
        description: 'I was charged twice.',
        risk: 'low',
        source: 'synthetic',
      }),
    );
    const main = (await must(verbs.runTicket(room.agent, { key: 'MAIN', idempotencyKey: 'k' }))).submission.action!;
    const [owner, partner, other] = [await room.join('One'), await room.join('Two'), await room.join('Three')];
    await owner.upTo('run');
    const { action: given } = await owner.run();
    const { action: kept } = await owner.run();
    await must(owner.call('askForReview', { actionId: given.id }));

    await must(partner.call('getGivenReview', { actionId: given.id }));
    for (const [learner, { id: actionId, fingerprint, sessionId }] of [
      [other, given],
      [partner, kept],
      [partner, main],
    ] as const) {
      for (const verb of ['getAction', 'getReview', 'getGivenReview', 'askForReview', 'getCertificate'])
        await refusal(learner.call(verb, { actionId }), 'not_found');
      for (const verb of ['decideAction', 'decideGiven'])
        await refusal(learner.call(verb, { actionId, fingerprint, verdict: 'approve' }), 'not_found');
      await refusal(learner.call('getTimeline', { sessionId }), 'not_found');
    }
    // The grant is for the card, and does not open the product's other verbs to it.
    await refusal(partner.call('reviseAction', { actionId: given.id, fingerprint: given.fingerprint }), 'not_found');
    for (const key of ['MAIN', 'LAB-001']) await refusal(other.call('getTicket', { key }), 'not_found');
  });

  test('has no model, and cannot name a connector’s tool', async () => {
    const room = await classroom();
    const learner = await room.join();
    await refusal(learner.policy({ tools: { crm__refund: { tier: 'approval' } } }), 'invalid_input');
    await refusal(learner.policy({ suggestions: { tool: 'crm__update', input: {} } }), 'invalid_input');
    expect(
      (await must(learner.call('listTools'))).items.map(({ name }) => name).filter((name) => name.includes('__')),
    ).toEqual([]);
  });

  test('is not held to the main log’s witness, or told where that is', async () => {
    const room = await classroom();
    writeFileSync(join(room.dataDir, 'witness.json'), JSON.stringify({ folder: join(room.dataDir, 'witness') }));
    const learner = await room.join();
    expect(await must(verbs.verifyLog(room.admin, {}))).toMatchObject({ flaws: [{ id: 'verify.noWitness' }] });
    expect(await must(learner.call('verifyLog'))).toMatchObject({ verdict: 'intact' });
    expect(await learner.criteria()).toMatchObject({ outcome: 'unfinished' });
  });

  test('gets nothing signed with the main record’s key', async () => {
    const room = await classroom();
    const learner = await room.join();
    await learner.upTo('queue');
    const { actionId } = await learner.task('run');
    const { publicKey } = await must(verbs.getCheckpoint(room.admin, {}));
    const signed = [
      await must(learner.call('getCheckpoint')),
      await must(learner.call('getCertificate', { actionId })),
    ];
    expect(signed.map((document) => [hasValidSignature(document), document.publicKey === publicKey])).toEqual([
      [true, false],
      [true, false],
    ]);
    expect(await must(learner.call('verifyLog'))).toMatchObject({ verdict: 'intact', signed: {} });
  });

  test('cannot be made in the main workspace', async () => {
    await refusal(verbs.createToken((await classroom()).admin, { role: 'learner', name: 'x' }), 'invalid_input');
  });
});

test('the stand-in tools and the faults exist only in a lab workspace', async () => {
  const { admin, agent, reviewer, dataDir } = await classroom();
  await refusal(
    verbs.applyPolicy(admin, { yaml: policyWith({ tools: { send_message: { tier: 'approval' } } }) }),
    'invalid_input',
  );
  await must(
    verbs.saveTicket(admin, {
      key: 'LAB-RACE-1',
      description: 'I was charged twice.',
      risk: 'low',
      source: 'synthetic',
    }),
  );
  const { id: actionId, fingerprint } = (await must(verbs.runTicket(agent, { key: 'LAB-RACE-1', idempotencyKey: 'k' })))
    .submission.action!;
  expect(await must(verbs.decideAction(reviewer, { actionId, fingerprint, verdict: 'approve' }))).toMatchObject({
    state: 'done',
  });
  expect(existsSync(join(dataDir, 'workspaces/default/results/LAB-RACE-1.json'))).toBe(true);
});

test('a trainer sees neither the main workspace nor another trainer’s class', async () => {
  const room = await classroom();
  const seatId = await (await room.join()).seatId();
  for (const [, verb] of needing('read', 'audit', 'review', 'configure', 'learn'))
    await refusal(verb(room.trainer, {}), 'forbidden');
  const other = await room.actor('trainer', 'other');
  expect(await must(verbs.listClasses(other, {}))).toEqual([]);
  for (const verb of [verbs.getBoard, verbs.getDebrief, verbs.deleteClass])
    await refusal(verb(other, { classId: room.classId }), 'not_found');
  for (const verb of [verbs.lookIntoSeat, verbs.restoreSignIn, verbs.newAttemptForSeat])
    await refusal(verb(other, { seatId }), 'not_found');
  await must(verbs.getBoard(room.admin, { classId: room.classId }));
});

describe('a learner’s ration', () => {
  const write = (more: object) => policyWith({ tools: { write_result: { tier: 'approval', ...more } } });

  test.each([
    ['a condition', write({ rules: [{ when: '[1,2].all(a, [1,2].all(b, a > 0))', then: 'refuse' }] }), /CEL/],
    ['a pattern that backtracks', write({ paths: ['results/*a*a*a*a*a*a*b'] }), /at most 2 stars/],
    ['a pattern with a group', write({ paths: ['results/(a+)+b'] }), /plain names/],
    ['a write that may hang for a day', write({ timeout: '1d' }), /86,?400 s/],
    ['a sum', 'tools: {}\ntotals: { a: { label: outward, sum: input.n, max: 1, per: 1d } }', /CEL/],
    ['a ban with a condition', 'tools: {}\nforbid: [{ label: outward, when: input.n > 1 }]', /CEL/],
  ])('refuses %s', async (_what, yaml, detail) => {
    const context = await (await (await classroom()).join()).browser();
    expect((await refusal(verbs.applyPolicy(context, { yaml }), 'refused')).detail).toMatch(detail);
  });

  test('covers the policy form too', async () => {
    const context = await (await (await classroom()).join()).browser();
    const tools = [{ name: 'write_result', tier: 'approval' as const, paths: ['results/*a*a*a*b'] }];
    await refusal(
      verbs.applyPolicySettings(context, { mode: 'by_tier', seconds: { model: 1, skill: 1, write: 1 }, tools }),
      'refused',
    );
  });

  test('refuses large input, and a flood, without logging either or touching a neighbour', async () => {
    const room = await classroom();
    const [context, neighbour] = [await (await room.join('One')).browser(), await (await room.join('Two')).browser()];
    const before = (await room.events(context.workspaceId)).length;
    await refusal(
      verbs.saveTicket(context, { key: 'BIG', description: 'x'.repeat(LAB_LIMITS.descriptionChars) }),
      'too_large',
    );
    await refusal(verbs.tryRules(context, { description: 'x'.repeat(LAB_LIMITS.inputChars) }), 'too_large');
    expect(await room.events(context.workspaceId)).toHaveLength(before);

    const flood = await Promise.all(
      Array.from({ length: 400 }, (_, n) => verbs.saveTicket(context, { key: `T-${n}`, description: 'x' })),
    );
    expect(flood.filter(({ ok }) => ok).length).toBeLessThanOrEqual(150);
    await refusal(flood.at(-1)!, 'rate_limited');
    expect((await room.events(context.workspaceId)).length).toBeLessThanOrEqual(before + 150);
    await must(verbs.getGuide(neighbour, {}));
  });

  test('ends a full workspace’s growth, and leaves a way on', async () => {
    const room = await classroom();
    const learner = await room.join();
    const context = await learner.browser();
    await Promise.all(Array.from({ length: LAB_LIMITS.events }, () => note(context, { what: 'clock' })));
    const full = (await room.events(context.workspaceId)).length;
    await refusal(verbs.saveTicket(context, { key: 'T', description: 'x' }), 'refused');
    await refusal(verbs.listClasses(context, {}), 'refused');
    expect(await room.events(context.workspaceId)).toHaveLength(full);
    await must(verbs.startAgain(context, {}));
    await must(verbs.saveTicket(await learner.browser(), { key: 'T', description: 'x' }));

    for (let attempt = 3; attempt <= LAB_LIMITS.attempts; attempt++) await must(learner.call('startAgain'));
    await refusal(learner.call('startAgain'), 'refused');
  });
});

describe('a join code', () => {
  const tryCode = (room, code: string, name: string, address = 'room') =>
    verbs.joinClass(room.core, { code, name, language: 'en', address });

  test('is taken however it is typed', async () => {
    const room = await classroom();
    const wide = [...room.code].map((character) => String.fromCharCode(character.charCodeAt(0) + 0xfee0)).join('');
    for (const [n, typed] of [room.code.toLowerCase(), ` ${room.code.replace('-', ' ')} `, wide].entries())
      await must(tryCode(room, typed, `N${n}`));
  });

  test('expires, ends when joining closes, and is replaced by a new one', async () => {
    const room = await classroom();
    room.advance(LAB_LIMITS.joinCodeMs + MINUTE_MS);
    await refusal(tryCode(room, room.code, 'A'), 'expired');
    const { code } = await must(verbs.setJoining(room.trainer, { classId: room.classId, open: true }));
    await refusal(tryCode(room, room.code, 'A'), 'not_found');
    const learner = room.learnerWith((await must(tryCode(room, code!, 'A'))).secret);
    await must(verbs.setJoining(room.trainer, { classId: room.classId, open: false }));
    await refusal(tryCode(room, code!, 'B'), 'not_found');
    await learner.browser();
  });

  test('cannot be guessed at speed, and wrong guesses do not lock out the room', async () => {
    const room = await classroom({ seatLimit: 100 });
    await must(verbs.getBoard(room.trainer, { classId: room.classId, address: 'room' }));
    for (const address of ['room', 'elsewhere']) {
      for (let n = 0; n < WRONG_CODES_A_MINUTE; n++)
        await refusal(tryCode(room, `WRONG${n}`, 'X', address), 'not_found');
      await refusal(tryCode(room, 'WRONG', 'X', address), 'rate_limited');
    }
    await refusal(tryCode(room, room.code, 'X', 'elsewhere'), 'rate_limited');
    for (const address of ['room', 'another room'])
      await Promise.all(
        Array.from({ length: 35 }, (_, n) => must(tryCode(room, room.code, `${address} ${n}`, address))),
      );
    expect((await room.board()).rows.map(({ number }) => number)).toEqual(Array.from({ length: 70 }, (_, n) => n + 1));
  });

  test('gives no seat past the limit, and no name twice', async () => {
    const room = await classroom({ seatLimit: 2 });
    await room.join('Ann');
    for (const name of ['ANN', 'course', 'harness', ' '])
      await refusal(tryCode(room, room.code, name), 'invalid_input');
    await room.join('Bo');
    await refusal(tryCode(room, room.code, 'Cy'), 'refused');
  });
});
