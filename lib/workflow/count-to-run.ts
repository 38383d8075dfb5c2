import { and, asc, desc, eq, gt, inArray, lte, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { Store } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import { DEFAULT_WORKSPACE, type Context } from '@/lib/kernel/context';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { isFromFile } from '@/lib/tickets/own-columns';
import { notRun } from './run-all';

/** Past this many, the exact number tells a person nothing more. */
export const COUNTED_TICKETS = 10_000;

/** Of the tickets up to `seq`, any first version that has not been run is among `waiting`. Once true, that stays true. */
interface Looked {
  seq: number;
  waiting: number[];
}

/** Only the default workspace grows large. */
const lastLooks = new WeakMap<Store, Looked>();

async function findNotRun({ store: { reader }, workspaceId }: Context, among: SQL | undefined): Promise<number[]> {
  const { tickets } = reader.t;
  const rows = await reader.db
    .select({ seq: tickets.seq })
    .from(tickets)
    .where(and(among, notRun(reader, workspaceId)))
    .orderBy(asc(tickets.seq))
    .limit(COUNTED_TICKETS + 1);
  return rows.map(({ seq }) => seq);
}

/** Most tickets were run long ago, and are not looked at again unless they have changed. */
async function countSinceLastLook(context: Context): Promise<number> {
  const { store, workspaceId } = context;
  const { db, t } = store.reader;
  const { seq, version } = t.tickets;
  const own = eq(t.tickets.workspaceId, workspaceId);
  const last = lastLooks.get(store) ?? { seq: 0, waiting: [] };
  const [newest = last] = await db.select({ seq }).from(t.tickets).where(own).orderBy(desc(seq)).limit(1);
  const isFirst = eq(version, 1);
  const waiting = await findNotRun(context, and(isFirst, inArray(seq, last.waiting)));
  if (waiting.length > COUNTED_TICKETS) return waiting.length;
  const more = await findNotRun(context, and(isFirst, gt(seq, last.seq), lte(seq, newest.seq)));
  waiting.push(...more);
  lastLooks.set(store, { seq: more[COUNTED_TICKETS] ?? newest.seq, waiting });
  const changed = db
    .select({ seq })
    .from(t.tickets)
    .where(and(own, sql`${version} > 1`));
  return waiting.length + (await findNotRun(context, inArray(seq, changed))).length;
}

export const countTicketsToRun = lookup({
  name: 'tickets.countToRun',
  needs: 'read',
  input: z.strictObject({ file: idSchema.optional() }),
  async run(context, { file }) {
    const { store, workspaceId } = context;
    const count =
      file === undefined && workspaceId === DEFAULT_WORKSPACE
        ? await countSinceLastLook(context)
        : (await findNotRun(context, isFromFile(store.reader, workspaceId, file))).length;
    return ok({ count: Math.min(count, COUNTED_TICKETS), more: count > COUNTED_TICKETS });
  },
});
