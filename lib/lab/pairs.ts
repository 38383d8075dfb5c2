import { and, asc, eq } from 'drizzle-orm';
import { z } from 'zod';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import { contextFor } from '@/lib/access/context';
import { command, lookup } from '@/lib/access/verb';
import { readAction, refuseInState } from '@/lib/harness/actions';
import { decideAction } from '@/lib/harness/decide';
import type { Context, Core } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { MINUTE_MS } from '@/lib/kernel/time';
import { readEventsOfAction } from '@/lib/log/read';
import { getReview } from '@/lib/views/review';
import { note, storeNote } from './notes';
import { asLearner, findLearner, findLearnerByWorkspace, isPresent, learnersIn, type Learner } from './seats';

/** After this long a learner need not wait for their partner. */
const PARTNER_WAIT_MS = 2 * MINUTE_MS;
/** A guest's refused decisions are logged in the owner's workspace, and must not fill it. */
const MAX_GUEST_EVENTS = 60;

const ofAction = z.strictObject({ actionId: idSchema });

const insertGrant = inserter('reviewGrants');
const deleteGrant = prepared((db, { reviewGrants }) =>
  db.delete(reviewGrants).where(eq(reviewGrants.actionId, param('actionId'))),
);
const selectGrant = preparedOne((db, { reviewGrants }) =>
  db
    .select()
    .from(reviewGrants)
    .where(eq(reviewGrants.actionId, param('actionId'))),
);
const selectWaiting = prepared((db, { reviewGrants, actions, seats }) =>
  db
    .select({ actionId: actions.id, from: seats.name })
    .from(reviewGrants)
    .innerJoin(actions, eq(actions.id, reviewGrants.actionId))
    .innerJoin(seats, eq(seats.workspaceId, reviewGrants.workspaceId))
    .where(and(eq(reviewGrants.seatId, param('seatId')), eq(actions.state, 'pending')))
    .orderBy(asc(reviewGrants.askedAt)),
);

/** The cards that this learner has been asked to review, and that still wait. */
export function reviewsWaitingFor({ store }: Core, { seat }: Learner): Promise<{ actionId: string; from: string }[]> {
  return selectWaiting(store.reader, { seatId: seat.id });
}

/** Seats pair off as 1 and 2, 3 and 4. Someone whose partner is away, or who has none, gets whoever is least busy. */
async function choosePartner(core: Core, { seat }: Learner): Promise<Learner | undefined> {
  const present = (await learnersIn(core.store.reader, seat.classId)).filter(
    (other) => other.seat.id !== seat.id && isPresent(other, core.now()),
  );
  const paired = present.find((other) => other.seat.number === seat.number + (seat.number % 2 === 1 ? 1 : -1));
  if (paired) return paired;
  const loads = await Promise.all(present.map(async (other) => (await reviewsWaitingFor(core, other)).length));
  return present[loads.lastIndexOf(Math.min(...loads))];
}

/** When the learner may review this action themselves: at once if its reviewer has gone. */
export async function aloneFrom(core: Core, actionId: string): Promise<number | undefined> {
  const grant = await selectGrant(core.store.reader, { actionId });
  const partner = grant && (await findLearner(core.store.reader, grant.seatId));
  return partner && (isPresent(partner, core.now()) ? grant.askedAt + PARTNER_WAIT_MS : 0);
}

/** Gives one card to a partner. With nobody there, the learner reviews it. */
export const askForReview = command({
  name: 'lab.ask_review',
  needs: 'learn',
  input: ofAction,
  run: asLearner(async (context, learner, { actionId }: z.output<typeof ofAction>) => {
    const partner = await choosePartner(context, learner);
    const asked = await context.store.write(context.workspaceId, async (tx): Promise<Result<boolean>> => {
      const found = await readAction(tx, context, actionId);
      if (!found.ok) return found;
      if (found.value.state !== 'pending') return refuseInState(found.value, 'decide');
      if (found.value.actorId !== context.actor.id) return refuse('refused', 'lab.notYourRequest');
      if (await selectGrant(tx, { actionId })) return ok(false);
      if (partner)
        await insertGrant(tx, {
          actionId,
          workspaceId: tx.workspaceId,
          seatId: partner.seat.id,
          askedAt: context.now(),
        });
      await storeNote(
        tx,
        context,
        partner ? { what: 'review_asked', actionId, partner: partner.seat.name } : { what: 'review_alone', actionId },
      );
      return ok(true);
    });
    if (!asked.ok) return asked;
    // One note wakes their guide. With a card already waiting there, more would only let one learner fill another's log.
    if (asked.value && partner && (await reviewsWaitingFor(context, partner)).length === 1)
      await note(asGuest(context, learner, partner.attempt.workspaceId), {
        what: 'review_given',
        from: learner.seat.name,
      });
    return ok({ partner: partner?.seat.name });
  }),
});

/** Takes a card back from a partner who has gone, or has not answered in time. */
export const reviewAlone = command({
  name: 'lab.review_alone',
  needs: 'learn',
  input: ofAction,
  run: asLearner(async (context, _learner, { actionId }: z.output<typeof ofAction>) => {
    const found = await readAction(context.store.reader, context, actionId);
    if (!found.ok) return found;
    const from = await aloneFrom(context, actionId);
    if (from === undefined) return refuse('refused', 'lab.askFirst');
    if (from > context.now())
      return refuse('refused', 'lab.partnerHasTime', { seconds: Math.ceil((from - context.now()) / 1000) });
    await context.store.write(context.workspaceId, async (tx) => {
      await deleteGrant(tx, { actionId });
      await storeNote(tx, context, { what: 'review_alone', actionId });
    });
    return ok({ actionId });
  }),
});

function asGuest(core: Core, { seat }: Learner, workspaceId: string): Context {
  return contextFor(core, { id: seat.id, name: seat.name, role: 'reviewer' }, workspaceId);
}

async function readGrant({ store }: Core, { seat }: Learner, actionId: string): Promise<Result<Row<'reviewGrants'>>> {
  const grant = await selectGrant(store.reader, { actionId });
  const stands = grant?.seatId === seat.id && (await findLearnerByWorkspace(store.reader, grant.workspaceId));
  return stands ? ok(grant) : refuse('not_found', 'harness.noSuchAction', { id: echo(actionId) });
}

export const getGivenReview = lookup({
  name: 'lab.given_review',
  needs: 'learn',
  input: ofAction,
  run: asLearner(async (context, learner, { actionId }: z.output<typeof ofAction>) => {
    const grant = await readGrant(context, learner, actionId);
    if (!grant.ok) return grant;
    const review = await getReview(asGuest(context, learner, grant.value.workspaceId), { actionId });
    return review.ok ? ok({ review: review.value, viewerId: learner.seat.id }) : review;
  }),
});

/** The product's own decision, made in the partner's workspace under the one grant. */
export const decideGiven = command({
  name: 'lab.decide_given',
  needs: 'learn',
  input: decideAction.input,
  run: asLearner(async (context, learner, decision: z.output<typeof decideAction.input>) => {
    const grant = await readGrant(context, learner, decision.actionId);
    if (!grant.ok) return grant;
    if ((await readEventsOfAction(context.store.reader, decision.actionId)).length > MAX_GUEST_EVENTS)
      return refuse('refused', 'lab.reviewWornOut');
    return decideAction(asGuest(context, learner, grant.value.workspaceId), decision);
  }),
});
