import { expect, onTestFinished, vi } from 'vitest';
import { verbs } from '@/lib/countersign';
import type { Action } from '@/lib/harness/present';
import { sweep } from '@/lib/harness/sweep';
import type { ActionState } from '@/lib/kernel/records';
import { must } from './installation';
import { latch, type World } from './world';

export const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** Approves with the write stalled just before its effect. `finish` lets it go on, and answers the approval's result. */
export async function stalledApproval(w: World, action: Action) {
  const [reached, proceed] = [latch(), latch()];
  w.wrapWrite(async (apply) => {
    w.wrapWrite((next) => next());
    reached.open();
    await proceed.opened;
    return apply();
  });
  const approval = w.approve(action);
  const finish = () => (proceed.open(), approval);
  onTestFinished(async () => void (await finish()));
  await reached.opened;
  return { finish, approval };
}

async function approveWith(w: World, action: Action, fault: Parameters<World['wrapWrite']>[0]) {
  w.wrapWrite(fault);
  await must(w.approve(action));
  w.wrapWrite((apply) => apply());
}

async function makeUnknown(w: World, action: Action) {
  await approveWith(w, action, async () => {
    w.plant(action.scope[0]!, 'half of someth');
    throw new Error('The disk went away.');
  });
}

const WAYS: Record<ActionState, (w: World, action: Action) => unknown> = {
  pending: () => undefined,
  needs_info: (w, action) => must(w.decide(action, 'request_info')),
  rejected: (w, action) => must(w.decide(action, 'reject')),
  withdrawn: (w, action) => must(verbs.withdrawAction(w.agent, { actionId: action.id, reason: 'Not needed.' })),
  expired: (w) => (w.advance(WEEK_MS), sweep(w.core)),
  stale: (w) => w.policy({ tools: { write_result: { tier: 'approval', expiresAfter: '6d' } } }),
  applying: async (w, action) => void (await stalledApproval(w, action)),
  done: (w, action) => must(w.approve(action)),
  failed: (w, action) => approveWith(w, action, () => Promise.reject(new Error('The disk is full.'))),
  unknown: makeUnknown,
  async taken_over(w, action) {
    await makeUnknown(w, action);
    await must(verbs.recordFinding(w.reviewer, { actionId: action.id, state: 'taken_over', reason: 'By hand.' }));
  },
  async rolled_back(w, action) {
    await must(w.approve(action));
    const { submission } = await must(
      verbs.rollBackAction(w.reviewer, { actionId: action.id, reason: 'Wrong.', idempotencyKey: 'first-undo' }),
    );
    await must(w.approve(submission.action!));
  },
};

/** A direct write that has been brought to this state by the product's own means. */
export async function actionIn(w: World, state: ActionState, path = 'results/note.txt') {
  const action = await w.request(path);
  await WAYS[state](w, action);
  await vi.waitFor(async () => expect((await w.read(action)).state).toBe(state));
  return w.read(action);
}
