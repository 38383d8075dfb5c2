import { and, asc, eq, gt, ne } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { exposeToTickets } from '@/lib/harness/exposure';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { isCurrentVersion, presentTicket, readTicket } from '@/lib/tickets/versions';

// These hand a ticket's text to whoever asks, so an agent that calls one has read untrusted content.

export const getTicket = lookup({
  name: 'ticket.get',
  needs: 'read',
  input: z.strictObject({ key: idSchema }),
  async run(context, { key }) {
    const found = await readTicket(context.store.reader, context.workspaceId, key);
    if (!found.ok) return found;
    await exposeToTickets(context);
    return ok(presentTicket(found.value));
  },
});

/** Oldest first. */
export const listTickets = lookup({
  name: 'tickets.list',
  needs: 'read',
  input: z.strictObject(pageFields),
  async run(context, { limit, cursor = 0 }) {
    const { store, workspaceId } = context;
    const { db, t } = store.reader;
    const rows = await db
      .select({ seq: t.tickets.seq, ticket: t.ticketVersions })
      .from(t.tickets)
      .innerJoin(t.ticketVersions, isCurrentVersion(t))
      .where(and(eq(t.tickets.workspaceId, workspaceId), gt(t.tickets.seq, cursor), ne(t.tickets.kind, 'removed')))
      .orderBy(asc(t.tickets.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, (row) => row.seq);
    if (items.length > 0) await exposeToTickets(context);
    return ok({ items: items.map((row) => presentTicket(row.ticket)), nextCursor });
  },
});
