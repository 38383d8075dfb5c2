import { and, desc, eq, lt, sql } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import type { LogEvent } from '@/lib/log/events';
import { parseEvent, type StoredEvent } from '@/lib/log/read';
import { currentRules } from '@/lib/skills/stored-rules';

/** A row that has been tampered with need not parse. Verification names it; a list passes over it. */
function readable(stored: StoredEvent): LogEvent[] {
  try {
    return [parseEvent(stored)];
  } catch {
    return [];
  }
}

/** The whole log, or what one request added to it. Newest first. */
export const browseEvents = lookup({
  name: 'log.browse',
  needs: 'audit',
  input: z.strictObject({ traceId: idSchema.optional(), ...pageFields }),
  async run(context, { traceId, limit, cursor }) {
    const { store, workspaceId } = context;
    const {
      db,
      t: { events },
    } = store.reader;
    // Wrapping the workspace keeps the planner on the trace's index.
    const which =
      traceId === undefined
        ? eq(events.workspaceId, workspaceId)
        : and(eq(events.traceId, traceId), eq(sql`${events.workspaceId} || ''`, workspaceId));
    const rows = await db
      .select()
      .from(events)
      .where(and(which, cursor === undefined ? undefined : lt(events.seq, cursor)))
      .orderBy(desc(events.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, ({ seq }) => seq);
    // The log has to open even when the stored rules have been tampered with. Categories then show by their ids.
    const categories = await currentRules(context).then(
      ({ pack }) => pack.categories,
      () => [],
    );
    return ok({ events: items.flatMap(readable), categories, nextCursor });
  },
});
