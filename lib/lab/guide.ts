import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import type { ClassClock, TaskId } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import type { Alarm } from './alarms';
import { aloneFrom, reviewsWaitingFor } from './pairs';
import { readProgress, standingAlarms, type Progress } from './progress';
import { asLearner } from './seats';

/** All that the guide beside a learner's pages shows, but for the lessons themselves. */
export interface Guide extends Pick<Progress, 'tasks' | 'current' | 'comments'> {
  workspaceId: string;
  className: string;
  seat: number;
  attempt: number;
  /** Missing for someone who takes the lab alone. */
  room?: { clock: ClassClock; announcement?: string; handRaised: boolean };
  /** The server's time, since a classroom's laptops need not agree with it. */
  now: number;
  alarm?: Alarm;
  reviews: { actionId: string; from: string }[];
  /** From when the learner may review the card that their partner has. */
  aloneFrom?: number;
}

const WAITS_FOR_PARTNER: TaskId = 'run';

export const getGuide = lookup({
  name: 'lab.guide',
  needs: 'learn',
  input: z.strictObject({}),
  run: asLearner(async (context, learner) => {
    const { seat, attempt, group } = learner;
    const progress = await readProgress(context, learner);
    const { tasks, current, comments } = progress;
    const { actionId, checks } = tasks[WAITS_FOR_PARTNER];
    const waits = actionId !== undefined && checks.some(({ saw }) => saw === 'waitingFor');
    const guide: Guide = {
      tasks,
      current,
      comments,
      workspaceId: attempt.workspaceId,
      className: group.name,
      seat: seat.number,
      attempt: attempt.number,
      room: group.alone
        ? undefined
        : { clock: group.clock, announcement: group.announcement?.text, handRaised: seat.handRaisedAt !== null },
      now: context.now(),
      alarm: standingAlarms(progress)[0],
      reviews: await reviewsWaitingFor(context, learner),
      aloneFrom: waits ? await aloneFrom(context, actionId) : undefined,
    };
    return ok(guide);
  }),
});
