import { rm } from 'node:fs/promises';
import { eq, inArray } from 'drizzle-orm';
import type { Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { ok, refuse } from '@/lib/kernel/problem';
import { record } from '@/lib/log/append';
import { checkpointFileOf } from '@/lib/log/checkpoints';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { ofClass } from './class-verbs';
import { readOwnClass } from './classes';
import { readClock } from './clock';

/** The workspace's own row goes first. Only then do the triggers let its record go. */
async function deleteWorkspace({ db, t }: Transaction, id: string): Promise<void> {
  await db.delete(t.workspaces).where(eq(t.workspaces.id, id));
  const actionIds = db.select({ id: t.actions.id }).from(t.actions).where(eq(t.actions.workspaceId, id));
  for (const table of [t.cards, t.decisions]) await db.delete(table).where(inArray(table.actionId, actionIds));
  // Those that refer to others come first.
  const tables = [
    t.holds,
    t.charges,
    t.exposures,
    t.rejections,
    t.idempotencyKeys,
    t.inboxItems,
    t.inboxTallies,
    t.inboxPositions,
    t.stops,
    t.actions,
    t.sessions,
    t.searchEntries,
    t.searchPositions,
    t.ticketRows,
    t.ticketFiles,
    t.ticketVersions,
    t.tickets,
    t.settings,
    t.actors,
    t.events,
    t.notes,
    t.reviewGrants,
    t.attempts,
  ];
  for (const table of tables) await db.delete(table).where(eq(table.workspaceId, id));
}

/** Deletes a class with every attempt of every learner: their names, records and files. The main log keeps that it happened. */
export const deleteClass = command({
  name: 'class.delete',
  needs: 'teach',
  input: ofClass,
  async run(context, { classId }) {
    const { store, dataDir } = context;
    const deleted = await store.write(context.workspaceId, async (tx) => {
      const found = await readOwnClass(context, classId, tx);
      if (!found.ok) return found;
      const { name, clock } = found.value;
      if (readClock(clock, context.now()).state === 'running')
        return refuse('invalid_transition', 'lab.classRunning', { name });
      const {
        db,
        t: { attempts, seats, classes },
      } = tx;
      const rows = await db
        .select({ id: attempts.workspaceId })
        .from(attempts)
        .innerJoin(seats, eq(seats.id, attempts.seatId))
        .where(eq(seats.classId, classId));
      for (const { id } of rows) await deleteWorkspace(tx, id);
      const { length: learners } = await db.delete(seats).where(eq(seats.classId, classId)).returning({ id: seats.id });
      await db.delete(classes).where(eq(classes.id, classId));
      await record(tx, context, { type: 'class.deleted', data: { id: classId, name, learners } });
      return ok({ learners, workspaceIds: rows.map(({ id }) => id) });
    });
    if (!deleted.ok) return deleted;
    for (const id of deleted.value.workspaceIds) {
      for (const path of [sandboxOf(dataDir, id), checkpointFileOf(dataDir, id)])
        await rm(path, { recursive: true, force: true });
    }
    // Last, since it is slow, and nothing could find the files again if the server were stopped meanwhile.
    if (!(await store.scrub()))
      context.logger.warn(
        { classId },
        'a long read kept a deleted class in the write-ahead log, until that is next reused',
      );
    return ok({ learners: deleted.value.learners });
  },
});
