import { and, desc, eq } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { findOwnColumns } from './own-columns';
import { readTicket } from './versions';

/** The row that a ticket was last imported from, if it came from a file. */
export const getOwnColumns = lookup({
  name: 'ticket.columns',
  needs: 'browse',
  input: z.strictObject({ key: idSchema }),
  async run({ store, workspaceId }, { key }) {
    const found = await readTicket(store.reader, workspaceId, key);
    return found.ok ? ok(await findOwnColumns(store.reader, workspaceId, found.value.key)) : found;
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
