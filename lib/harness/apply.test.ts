import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { rereadAction } from './actions';
import { verbs } from '@/lib/countersign';
import { must, refusal } from '@/test/installation';
import { stalledApproval, WEEK_MS } from '@/test/states';
import { latch, world, type World } from '@/test/world';
import { LEASE_MS } from './apply';
import { sweep } from './sweep';

const draftsOf = (w: World) => readdirSync(join(w.dataDir, 'workspaces', '.staging'));
const until = (w: World, action: { id: string }, state: string) =>
  vi.waitFor(async () => expect((await w.read(action)).state).toBe(state), 10_000);

/** Runs something between the intent and the last look before the effect. */
function beforeEffect(w: World, meanwhile: () => unknown) {
  w.wrapWrite(
    (apply) => apply(),
    async () => void (await meanwhile()),
  );
}

describe('just before the effect', () => {
  test.each<[string, (w: World) => unknown, string]>([
    [
      'the ticket changes',
      (w) => w.ticket({ description: 'I was charged twice, and then once more.' }),
      'version 1 to version 2',
    ],
    ['the policy changes', (w) => w.policy({ mode: 'read_only' }), 'policy'],
    ['the card expires', (w) => w.advance(WEEK_MS), 'expired'],
  ])('if %s, nothing is written', async (_what, meanwhile, words) => {
    const w = await world();
    await w.ticket();
    const { action } = (await must(w.run())).submission;
    beforeEffect(w, () => meanwhile(w));

    expect((await refusal(w.approve(action!), 'stale')).detail).toContain(words);

    expect(w.files()).toEqual({});
    await vi.waitFor(() => expect(draftsOf(w)).toEqual([]));
  });

  test('a file that appears at the last instant is not replaced', async () => {
    const w = await world();
    const action = await w.request('results/a');
    w.wrapWrite((apply) => (w.plant('results/a', 'theirs'), apply()));

    await refusal(w.approve(action), 'stale');
    expect(w.files()).toEqual({ 'results/a': 'theirs' });
  });
});

describe('a write that passes its time limit', () => {
  async function slowWorld() {
    const w = await world();
    await w.policy({ timeouts: { write: '0.5s' } });
    return { w, action: await w.request('results/a', 'late', { idempotencyKey: 'k' }) };
  }

  test('before its effect is called off for good, and stops', async () => {
    const { w, action } = await slowWorld();
    const stall = latch();
    beforeEffect(w, () => stall.opened);

    expect((await must(w.approve(action))).state).toBe('failed');

    expect((await must(w.call('results/a', 'late', { idempotencyKey: 'k' }))).submission).toMatchObject({
      outcome: 'stopped',
      stop: { reason: 'timeout' },
    });
    stall.open();
    const renewed = await must(
      verbs.reviseAction(w.reviewer, { actionId: action.id, fingerprint: action.fingerprint }),
    );
    expect([(await w.session(action.sessionId)).state, w.files()]).toEqual(['active', {}]);
    expect([(await must(w.approve(renewed))).state, w.effects()]).toEqual(['done', 1]);
  });

  test('during its effect is unknown, keeps its hold, and is settled by the late result', async () => {
    const { w, action } = await slowWorld();
    const other = await w.request('results/a', 'other');
    const { approval, finish } = await stalledApproval(w, action);

    expect((await must(approval)).state).toBe('unknown');
    expect(await w.session(action.sessionId)).toMatchObject({ state: 'frozen', stop: { reason: 'timeout' } });
    await refusal(w.approve(other), 'in_progress');

    await finish();
    await until(w, action, 'done');
    expect([w.files(), w.effects()]).toEqual([{ 'results/a': 'late' }, 1]);
  });

  test('and lands after a person found that it had not, raises a new stop', async () => {
    const { w, action } = await slowWorld();
    const { approval, finish } = await stalledApproval(w, action);
    await approval;
    await must(verbs.recordFinding(w.reviewer, { actionId: action.id, state: 'failed', reason: 'No file.' }));
    expect((await w.events()).findLast(({ type }) => type === 'action.failed')?.data).toMatchObject({
      targetDigest: null,
      reason: 'No file.',
    });
    expect((await w.inbox()).stopped).toBe(0);

    await finish();

    await vi.waitFor(async () =>
      expect((await w.session(action.sessionId)).stop).toMatchObject({
        reason: 'idempotency_unproven',
        detail: expect.stringContaining('ended as done'),
      }),
    );
  });
});

describe('reading back', () => {
  test('an error with the target untouched is a plain failure, with no internal detail', async () => {
    const w = await world();
    w.wrapWrite(() => Promise.reject(Object.assign(new Error('no space on /secret/place'), { code: 'ENOSPC' })));

    const failed = await must(w.approve(await w.request('results/a')));

    expect(failed).toMatchObject({ state: 'failed', detail: expect.stringContaining('the disk is full') });
    expect([
      JSON.stringify([failed, await w.events()]).includes('/secret/place'),
      w.serverLog.join().includes('/secret/place'),
    ]).toEqual([false, true]);
    expect([(await w.session(failed.sessionId)).state, w.files()]).toEqual(['active', {}]);
  });

  test.each<[string, Parameters<World['wrapWrite']>[0]]>([
    ['claims success and wrote nothing', async () => 'applied'],
    ['wrote, and then failed to flush', (apply) => apply().then(() => Promise.reject(new Error('fsync')))],
  ])('a tool that %s leaves it unknown', async (_what, fault) => {
    const w = await world();
    w.wrapWrite(fault);

    const action = await must(w.approve(await w.request('results/a')));

    expect([action.state, (await w.session(action.sessionId)).stop?.reason]).toEqual([
      'unknown',
      'idempotency_unproven',
    ]);
  });
});

describe('an intent whose owner has gone', () => {
  test('is left alone while its lease lasts', async () => {
    const w = await world();
    const action = await w.request('results/a');
    await stalledApproval(w, action);
    w.advance(LEASE_MS / 2);

    await sweep(w.core);

    expect((await w.read(action)).state).toBe('applying');
  });

  test.each([
    ['text\n', 'done', undefined],
    [undefined, 'failed', 'timeout'],
    ['neither', 'unknown', 'idempotency_unproven'],
  ])('with %j on disk is recovered as %s, and never applied again', async (content, state, stop) => {
    const w = await world();
    const action = await w.request('results/a');
    await stalledApproval(w, action);
    if (content) w.plant('results/a', content);
    w.advance(LEASE_MS * 2);

    await sweep(w.core);

    expect([(await w.read(action)).state, (await w.session(action.sessionId)).stop?.reason, w.effects()]).toEqual([
      state,
      stop,
      0,
    ]);
  });

  test('does not begin its effect once it has been recovered', async () => {
    const w = await world();
    const action = await w.request('results/a');
    beforeEffect(w, () => (w.advance(LEASE_MS * 2), sweep(w.core)));

    expect([(await must(w.approve(action))).state, w.files(), (await w.inbox()).stopped]).toEqual(['failed', {}, 1]);
  });

  test('keeps its lease for as long as it is really at work', async () => {
    const w = await world();
    await w.policy({ timeouts: { write: '1m' } });
    const action = await w.request('results/a');
    const { finish } = await stalledApproval(w, action);
    const leaseEnd = async () =>
      (await rereadAction(w.core.store.reader, { ...action, workspaceId: 'default' })).dueAt!;
    const first = await leaseEnd();

    await vi.waitFor(async () => expect(await leaseEnd()).toBeGreaterThan(first), { timeout: 10_000, interval: 250 });

    expect((await must(finish())).state).toBe('done');
  });
});
