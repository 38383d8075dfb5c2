import { and, asc, desc, eq, gt, ne } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { isCurrentVersion, presentTicket, readTicket } from './versions';

export const getTicket = lookup({
  name: 'ticket.get',
  needs: 'read',
  input: z.strictObject({ key: idSchema }),
  async run({ store, workspaceId }, { key }) {
    const found = await readTicket(store.reader, workspaceId, key);
    return found.ok ? ok(presentTicket(found.value)) : found;
  },
});

/** Oldest first. */
export const listTickets = lookup({
  name: 'tickets.list',
  needs: 'read',
  input: z.strictObject(pageFields),
  async run({ store, workspaceId }, { limit, cursor = 0 }) {
    const { db, t } = store.reader;
    const rows = await db
      .select({ seq: t.tickets.seq, ticket: t.ticketVersions })
      .from(t.tickets)
      .innerJoin(t.ticketVersions, isCurrentVersion(t))
      .where(and(eq(t.tickets.workspaceId, workspaceId), gt(t.tickets.seq, cursor), ne(t.tickets.kind, 'removed')))
      .orderBy(asc(t.tickets.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, (row) => row.seq);
    return ok({ items: items.map((row) => presentTicket(row.ticket)), nextCursor });
  },
});

const SHOWN_VERSIONS = 50;

/** A ticket with its latest versions, newest first. */
export const getTicketVersions = lookup({
  name: 'ticket.versions',
  needs: 'read',
  input: z.strictObject({ key: idSchema }),
  async run({ store, workspaceId }, { key }) {
    const found = await readTicket(store.reader, workspaceId, key);
    if (!found.ok) return found;
    const { db, t } = store.reader;
    const versions = await db
      .select()
      .from(t.ticketVersions)
      .where(and(eq(t.ticketVersions.workspaceId, workspaceId), eq(t.ticketVersions.key, found.value.key)))
      .orderBy(desc(t.ticketVersions.version))
      .limit(SHOWN_VERSIONS);
    return ok({ current: found.value, versions });
  },
});
