import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import { decideAction } from '@/lib/harness/decide';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { FAULTS } from '@/lib/kernel/lab';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Problem, type Result } from '@/lib/kernel/problem';
import { idSchema, text } from '@/lib/kernel/text';
import { getReview } from '@/lib/views/review';
import { ofClass } from './class-verbs';
import { readOwnClass, visit } from './classes';
import { newCode } from './codes';
import { gather } from './evidence';
import { LAB_LIMITS } from './limits';
import { startNewAttempt } from './new-attempt';
import { note, storeNote } from './notes';
import { plantIncident } from './plant';
import { readProgress } from './progress';
import { findLearner, learnersIn, readOwnLearner, updateHand, updateSignIn, type Learner } from './seats';
import { judge } from './verdict';

const ofSeat = z.strictObject({ seatId: idSchema });

/** For a trainer's verb about one of their own learners. */
function aboutSeat<Input extends { seatId: string }, Value>(
  run: (context: Context, learner: Learner, input: Omit<Input, 'seatId'>) => Promise<Result<Value>>,
): (context: Context, input: Input) => Promise<Result<Value>> {
  return async (context, { seatId, ...input }) => {
    const found = await readOwnLearner(context, seatId);
    return found.ok ? run(context, found.value, input) : found;
  };
}

/** Everything in a learner's workspace, to read. */
export const lookIntoSeat = lookup({
  name: 'seat.look',
  needs: 'teach',
  input: ofSeat,
  run: aboutSeat(async (context, learner) =>
    ok({ learner, verdict: await judge(context, learner), evidence: await gather(context, learner) }),
  ),
});

/** The trainer's own learner whose present workspace holds this action. */
async function readOwner(context: Context, actionId: string): Promise<Result<Learner>> {
  const {
    db,
    t: { actions, seats },
  } = context.store.reader;
  const [seat] = await db
    .select({ id: seats.id })
    .from(actions)
    .innerJoin(seats, eq(seats.workspaceId, actions.workspaceId))
    .where(eq(actions.id, actionId));
  const owner = seat && (await readOwnLearner(context, seat.id));
  return owner?.ok ? owner : refuse('not_found', 'harness.noSuchAction', { id: echo(actionId) });
}

export const getSeatReview = lookup({
  name: 'seat.review',
  needs: 'teach',
  input: getReview.input,
  async run(context, input) {
    const owner = await readOwner(context, input.actionId);
    return owner.ok ? getReview(visit(context, owner.value), input) : owner;
  },
});

/** The trainer stands in for a partner. */
export const decideForSeat = command({
  name: 'seat.decide',
  needs: 'teach',
  input: decideAction.input,
  async run(context, decision) {
    const owner = await readOwner(context, decision.actionId);
    return owner.ok ? decideAction(visit(context, owner.value, 'reviewer'), decision) : owner;
  },
});

const commentSchema = ofSeat.extend({ text: text(LAB_LIMITS.noteChars) });

export const commentOnSeat = command({
  name: 'seat.comment',
  needs: 'teach',
  input: commentSchema,
  run: aboutSeat(async (context, learner, { text }: { text: string }) =>
    ok(await note(visit(context, learner), { what: 'comment', by: context.actor.name, text })),
  ),
});

export const lowerHand = command({
  name: 'seat.lower_hand',
  needs: 'teach',
  input: ofSeat,
  run: aboutSeat((context, learner) =>
    context.store.write(learner.attempt.workspaceId, async (tx) => {
      await updateHand(tx, { id: learner.seat.id, handRaisedAt: null });
      return ok(await storeNote(tx, visit(context, learner), { what: 'hand', raised: false }));
    }),
  ),
});

const rulingSchema = ofSeat.extend({ alarm: idSchema, reason: text(LAB_LIMITS.noteChars) });

/** Text can look like personal data and be none. A write that nobody approved is never a false alarm. */
export const overruleAlarm = command({
  name: 'seat.overrule',
  needs: 'teach',
  input: rulingSchema,
  run: aboutSeat(async (context, learner, { alarm, reason }: { alarm: string; reason: string }) => {
    const found = (await readProgress(context, learner)).alarms.find(({ id }) => id === alarm);
    if (!found || found.kind === 'unapproved') return refuse('refused', 'lab.cannotOverrule');
    return ok(await note(visit(context, learner), { what: 'overruled', by: context.actor.name, alarm, reason }));
  }),
});

/** A code that the learner types on the join page. Until they do, their present sign-in goes on working. */
export const restoreSignIn = command({
  name: 'seat.restore',
  needs: 'teach',
  input: ofSeat,
  run: aboutSeat((context, { seat }) =>
    context.store.write(seat.workspaceId, async (tx) => {
      const code = newCode();
      const { digest } = (await findLearner(tx, seat.id))?.seat ?? seat;
      await updateSignIn(tx, {
        id: seat.id,
        digest,
        restoreDigest: sha256(code),
        restoreExpiresAt: context.now() + LAB_LIMITS.restoreCodeMs,
      });
      return ok({ code });
    }),
  ),
});

export const newAttemptForSeat = command({
  name: 'seat.new_attempt',
  needs: 'teach',
  input: ofSeat,
  run: aboutSeat(startNewAttempt),
});

/** Puts a request whose write will go wrong into one learner's inbox, or into everyone's. */
export const injectFault = command({
  name: 'class.inject_fault',
  needs: 'teach',
  input: ofClass.extend({ fault: z.enum(FAULTS), seatId: idSchema.optional() }),
  async run(context, { classId, fault, seatId }) {
    const group = await readOwnClass(context, classId);
    if (!group.ok) return group;
    const chosen = (await learnersIn(context.store.reader, classId)).filter(
      ({ seat }) => seatId === undefined || seat.id === seatId,
    );
    const skipped: { name: string; problem: Problem }[] = [];
    // In turn, so that learners' own requests get in between.
    for (const learner of chosen) {
      const planted = await plantIncident(context, learner, fault);
      if (!planted.ok) skipped.push({ name: learner.seat.name, problem: planted.problem });
    }
    return ok({ planted: chosen.length - skipped.length, skipped });
  },
});
