import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { TASKS } from '@/lib/kernel/lab';
import { describeProblem, type Result } from '@/lib/kernel/problem';
import { approvalOf } from './approval';
import { getBoard } from './board';
import { createClass, setClock } from './class-verbs';
import { getDebrief } from './debrief';
import { deleteClass } from './delete-class';
import { exportClass } from './deliverables/verbs';
import { joinClass } from './join';
import { askForReview, decideGiven, getGivenReview } from './pairs';
import { contextOfLearner, findLearnerByCookie, type Learner } from './seats';
import { decide, solve } from './solve';
import { judge } from './verdict';

export interface Rehearsal {
  learners: number;
  passed: number;
  seconds: number;
  failures: { learner: string; detail: string }[];
}

/** Enough at once to meet contention, and few enough that no write times out for want of a turn. */
const AT_ONCE = 25;

async function must<T>(pending: Promise<Result<T>>): Promise<T> {
  const result = await pending;
  if (!result.ok) throw new Error(describeProblem(result.problem, '').detail);
  return result.value;
}

async function reviewInPair(context: Context, others: Learner[], actionId: string): Promise<Result<unknown>> {
  const { partner: name } = await must(askForReview(context, { actionId }));
  const partner = others.find(({ seat }) => seat.name === name);
  if (!partner) return decide(context, actionId);
  const guest = contextOfLearner(context, partner);
  const { action, card } = (await must(getGivenReview(guest, { actionId }))).review;
  return decideGiven(guest, approvalOf({ ...action, warnings: card.warnings }));
}

async function takeLab(trainer: Context, learner: Learner, everyone: Learner[]): Promise<void> {
  const context = contextOfLearner(trainer, learner);
  for (const task of TASKS)
    await must(solve(context, learner, task, (actionId) => reviewInPair(context, everyone, actionId)));
  const { outcome, criteria } = await judge(trainer, learner);
  const unmet = criteria.filter(({ status }) => status !== 'pass').map(({ id }) => id);
  if (outcome !== 'passed' || unmet.length > 0)
    throw new Error(`The verdict is “${outcome}”. Not met: ${unmet.join(', ') || 'none'}.`);
}

/** Takes scripted learners through a whole class, drills and all, by the verbs that the pages call. */
export async function rehearse(trainer: Context, count: number, onDone: (done: number) => void): Promise<Rehearsal> {
  const startedMs = performance.now();
  const { classId, code } = await must(createClass(trainer, { name: 'Rehearsal', seatLimit: count }));
  const everyone: Learner[] = [];
  for (let number = 1; number <= count; number++) {
    const { secret } = await must(
      joinClass(trainer, {
        code: code ?? '',
        name: `Learner ${number}`,
        language: number % 2 === 0 ? 'zh' : 'en',
        address: 'rehearsal',
      }),
    );
    const learner = await findLearnerByCookie(trainer.store.reader, sha256(secret));
    if (learner) everyone.push(learner);
  }
  await must(setClock(trainer, { classId, change: 'start' }));

  const failures: Rehearsal['failures'] = [];
  const waiting = everyone.values();
  let done = 0;
  async function lane(): Promise<void> {
    for (const learner of waiting) {
      await takeLab(trainer, learner, everyone).catch((error: unknown) =>
        failures.push({ learner: learner.seat.name, detail: (error as Error).message }),
      );
      onDone(++done);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, lane));

  const { rows } = await must(getBoard(trainer, { classId }));
  await must(getDebrief(trainer, { classId }));
  await must(exportClass(trainer, { classId, locale: 'en' }));
  await must(setClock(trainer, { classId, change: 'pause' }));
  await must(deleteClass(trainer, { classId }));
  const passed = rows.filter(
    ({ outcome, name }) => outcome === 'passed' && !failures.some(({ learner }) => learner === name),
  ).length;
  return { learners: count, passed, failures, seconds: Math.round((performance.now() - startedMs) / 100) / 10 };
}
