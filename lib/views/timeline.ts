import { and, asc, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readSession } from '@/lib/harness/sessions';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { parseEvent } from '@/lib/log/read';
import { currentRules } from '@/lib/skills/stored-rules';
import { summariseSession } from './sessions';

/** One session's events, in order. */
export const getTimeline = lookup({
  name: 'session.timeline',
  needs: 'audit',
  input: z.strictObject({ sessionId: idSchema, ...pageFields }),
  async run(context, { sessionId, limit, cursor = 0 }) {
    const { reader } = context.store;
    const found = await readSession(reader, context, sessionId);
    if (!found.ok) return found;
    const { events } = reader.t;
    const rows = await reader.db
      .select()
      .from(events)
      .where(and(eq(events.sessionId, sessionId), gt(events.seq, cursor)))
      .orderBy(asc(events.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, ({ seq }) => seq);
    const { categories } = (await currentRules(context)).pack;
    return ok({
      session: await summariseSession(reader, found.value),
      events: items.map(parseEvent),
      categories,
      nextCursor,
    });
  },
});
