import { and, desc, eq } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { readTicket } from './versions';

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
