import { count, desc, eq } from 'drizzle-orm';
import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import type { Note } from '@/lib/kernel/lab';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { anyText, fold, idSchema, text } from '@/lib/kernel/text';
import { ticketInputSchema } from '@/lib/kernel/ticket';
import { record } from '@/lib/log/append';
import { LANGUAGES } from '@/lib/skills/language';
import { findTicketHead } from '@/lib/tickets/versions';
import { LOCALES } from '@/messages/locales';
import { addTickets } from './attempts';
import { changeClass, insertClass, visit } from './classes';
import { changeClock, CLOCK_CHANGES, newClock } from './clock';
import { newCode } from './codes';
import { handSeatOver, takeSeat } from './join';
import { COURSES } from './lessons';
import { LAB_LIMITS } from './limits';
import { note } from './notes';
import { asCourse } from './plant';
import { learnersIn, teaches, type Class } from './seats';

export const ofClass = z.strictObject({ classId: idSchema });

const seatLimitSchema = z.int().min(1).max(LAB_LIMITS.seats);

function storeClass(context: Context, chosen: Pick<Class, 'name' | 'alone' | 'seatLimit' | 'clock'>): Promise<Class> {
  const now = context.now();
  const group: Class = {
    ...chosen,
    id: newId('cls'),
    trainerId: context.actor.id,
    code: chosen.alone ? null : newCode(),
    codeExpiresAt: now + LAB_LIMITS.joinCodeMs,
    announcement: null,
    tickets: [],
    createdAt: now,
    updatedAt: now,
  };
  return context.store.write(context.workspaceId, async (tx) => {
    await insertClass(tx, group);
    await record(tx, context, { type: 'class.created', data: { id: group.id, name: group.name } });
    return group;
  });
}

/** Each learner's guide follows their own log, so that is where a change to the class has to show. */
async function tellAll(context: Context, changed: Result<Class>, news: Note): Promise<Result<undefined>> {
  if (!changed.ok) return changed;
  const learners = await learnersIn(context.store.reader, changed.value.id);
  await Promise.all(learners.map((learner) => note(visit(context, learner), news)));
  return ok(undefined);
}

export const createClass = command({
  name: 'class.create',
  needs: 'teach',
  input: z.strictObject({
    name: text(LIMITS.nameChars).trim(),
    seatLimit: seatLimitSchema.default(LAB_LIMITS.usualSeats),
    drills: z.boolean().default(false),
  }),
  async run(context, { name, seatLimit, drills }) {
    const { id, code } = await storeClass(context, { name, seatLimit, alone: false, clock: newClock(drills) });
    return ok({ classId: id, code });
  },
});

async function ownClasses(context: Context): Promise<(Class & { learners: number })[]> {
  const {
    db,
    t: { classes, seats },
  } = context.store.reader;
  const rows = await db
    .select({ group: classes, learners: count(seats.id) })
    .from(classes)
    .leftJoin(seats, eq(seats.classId, classes.id))
    .groupBy(classes.id)
    .orderBy(desc(classes.createdAt));
  return rows.filter(({ group }) => teaches(context, group)).map(({ group, learners }) => ({ ...group, learners }));
}

export const listClasses = lookup({
  name: 'class.list',
  needs: 'teach',
  input: z.strictObject({}),
  run: async (context) => ok(await ownClasses(context)),
});

/** A class of one, for whoever is signed in. Coming back leads to the same seat. */
export const takeLabAlone = command({
  name: 'class.alone',
  needs: 'teach',
  input: z.strictObject({ language: z.enum(LANGUAGES) }),
  async run(context, { language }) {
    const { id, name } = context.actor;
    const group =
      (await ownClasses(context)).find(({ alone, trainerId }) => alone && trainerId === id) ??
      (await storeClass(context, { name, seatLimit: 1, alone: true, clock: newClock(true) }));
    const [learner] = await learnersIn(context.store.reader, group.id);
    return learner ? handSeatOver(context, learner) : takeSeat(context, group.id, name, language);
  },
});

/** Opening always makes a new code, which ends the old one. */
export const setJoining = command({
  name: 'class.joining',
  needs: 'teach',
  input: ofClass.extend({ open: z.boolean(), seatLimit: seatLimitSchema.optional() }),
  async run(context, { classId, open, seatLimit }) {
    const changed = await changeClass(context, classId, (group) =>
      ok({
        code: open && !group.alone ? newCode() : null,
        codeExpiresAt: context.now() + LAB_LIMITS.joinCodeMs,
        seatLimit: seatLimit ?? group.seatLimit,
      }),
    );
    return changed.ok ? ok({ code: changed.value.code }) : changed;
  },
});

export const setClock = command({
  name: 'class.clock',
  needs: 'teach',
  input: ofClass.extend({ change: z.enum(CLOCK_CHANGES) }),
  run: async (context, { classId, change }) =>
    tellAll(
      context,
      await changeClass(context, classId, ({ clock }) => ok({ clock: changeClock(clock, change, context.now()) })),
      { what: 'clock' },
    ),
});

/** An empty announcement takes the last one down. */
export const announce = command({
  name: 'class.announce',
  needs: 'teach',
  input: ofClass.extend({ text: anyText(LAB_LIMITS.noteChars).trim().default('') }),
  run: async (context, { classId, text }) =>
    tellAll(
      context,
      await changeClass(context, classId, () => ok({ announcement: text ? { text, at: context.now() } : null })),
      { what: 'announcement' },
    ),
});

/** Puts a ticket into every learner's workspace, now and when they join. It never replaces one that is there. */
export const addClassTicket = command({
  name: 'class.add_ticket',
  needs: 'teach',
  input: ticketInputSchema.extend({ ...ofClass.shape, description: text(LAB_LIMITS.descriptionChars) }),
  async run(context, { classId, ...ticket }) {
    const { key } = ticket;
    const changed = await changeClass(context, classId, ({ tickets }) => {
      if (/^(?:lab|sample)-/.test(fold(key))) return refuse('invalid_input', 'lab.keyReserved', { field: 'key', key });
      if (tickets.some((other) => fold(other.key) === fold(key)))
        return refuse('invalid_input', 'tickets.keyTaken', { field: 'key', key });
      return tickets.length < LAB_LIMITS.trainerTickets
        ? ok({ tickets: [...tickets, ticket] })
        : refuse('refused', 'lab.tooManyTickets', { limit: LAB_LIMITS.trainerTickets });
    });
    if (!changed.ok) return changed;
    const learners = await learnersIn(context.store.reader, classId);
    await Promise.all(
      learners.map((learner) =>
        context.store.write(learner.attempt.workspaceId, async (tx) => {
          if (!(await findTicketHead(tx, tx.workspaceId, key)))
            await addTickets(tx, asCourse(context, learner), [ticket]);
        }),
      ),
    );
    return ok({ learners: learners.length });
  },
});

/** The whole course, with its model answers. */
export const getCourse = lookup({
  name: 'class.course',
  needs: 'teach',
  input: z.strictObject({ locale: z.enum(LOCALES) }),
  run: async (_context, { locale }) => ok(COURSES[locale]),
});
