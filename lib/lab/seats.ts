import { asc, eq, type SQL } from 'drizzle-orm';
import { param, prepared, updater } from '@/db/query';
import type { Row, Tables } from '@/db/schema';
import type { Connection } from '@/db/store';
import { contextFor } from '@/lib/access/context';
import type { Actor, Context, Core } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import { MINUTE_MS } from '@/lib/kernel/time';

export type Class = Row<'classes'>;

/** A seat, with its class and its present attempt. */
export interface Learner {
  seat: Row<'seats'>;
  attempt: Row<'attempts'>;
  group: Class;
}

/** Whoever sets a workspace up and plants its work. */
export const COURSE: Actor = { id: 'course', name: 'course', role: 'admin' };
export const COURSE_AGENT_NAME = 'course-agent';

const ABSENT_AFTER_MS = 3 * MINUTE_MS;

function learnersWhere(where: (t: Tables) => SQL): (from: Connection, value: string) => Promise<Learner[]> {
  const query = prepared((db, t) =>
    db
      .select({ seat: t.seats, attempt: t.attempts, group: t.classes })
      .from(t.seats)
      .innerJoin(t.attempts, eq(t.attempts.workspaceId, t.seats.workspaceId))
      .innerJoin(t.classes, eq(t.classes.id, t.seats.classId))
      .where(where(t))
      .orderBy(asc(t.seats.number)),
  );
  return (from, value) => query(from, { value });
}

function learnerBy(
  column: 'id' | 'workspaceId' | 'digest' | 'restoreDigest',
): (from: Connection, value: string) => Promise<Learner | undefined> {
  const query = learnersWhere((t) => eq(t.seats[column], param('value')));
  return async (from, value) => (await query(from, value))[0];
}

export const learnersIn = learnersWhere((t) => eq(t.seats.classId, param('value')));
export const findLearner = learnerBy('id');
export const findLearnerByWorkspace = learnerBy('workspaceId');
export const findLearnerByCookie = learnerBy('digest');
export const findLearnerByRestoreCode = learnerBy('restoreDigest');

export const updateSignIn = updater('seats', ['digest', 'restoreDigest', 'restoreExpiresAt']);
export const updateHand = updater('seats', ['handRaisedAt']);

export function isPresent({ seat }: Learner, now: number): boolean {
  return now - seat.seenAt < ABSENT_AFTER_MS;
}

/** The learner in their own workspace, without the ration that their browser gets. */
export function contextOfLearner(core: Core, { seat, attempt }: Learner): Context {
  return contextFor(core, { id: attempt.actorId, name: seat.name, role: 'learner' }, attempt.workspaceId);
}

/** For a learner's verb: it runs with the learner whose workspace the caller is in. */
export function asLearner<Input, Value>(
  run: (context: Context, learner: Learner, input: Input) => Promise<Result<Value>>,
): (context: Context, input: Input) => Promise<Result<Value>> {
  return async (context, input) => {
    const learner = await findLearnerByWorkspace(context.store.reader, context.workspaceId);
    return learner ? run(context, learner, input) : refuse('not_found', 'lab.attemptEnded');
  };
}

export function teaches({ actor }: Context, group: Class): boolean {
  return group.trainerId === actor.id || can(actor, 'administer');
}

/** Another trainer's learner is answered as if there were none. */
export async function readOwnLearner(context: Context, seatId: string): Promise<Result<Learner>> {
  const learner = await findLearner(context.store.reader, seatId);
  return learner && teaches(context, learner.group)
    ? ok(learner)
    : refuse('not_found', 'lab.noSuchSeat', { id: echo(seatId) });
}
