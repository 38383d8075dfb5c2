import { and, desc, eq, lt, ne } from 'drizzle-orm';
import { z } from 'zod';
import { fixed, param, preparedOne } from '@/db/query';
import { lookup } from '@/lib/access/verb';
import { maySee } from '@/lib/harness/actions';
import type { Context } from '@/lib/kernel/context';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { shorten } from '@/lib/kernel/text';
import { isCurrentVersion, type CurrentTicket, type TicketVersion } from '@/lib/tickets/versions';
import { summariseSession, type SessionSummary } from './sessions';

const SUMMARY_CHARS = 200;

const selectLastSession = preparedOne((db, { sessions }) =>
  db
    .select()
    .from(sessions)
    .where(and(eq(sessions.workspaceId, param('workspaceId')), eq(sessions.ticketKey, param('key'))))
    .orderBy(desc(sessions.seq))
    .limit(fixed(1)),
);

export interface TicketSummary extends Pick<TicketVersion, 'key' | 'version' | 'risk' | 'source' | 'createdAt'> {
  sample: boolean;
  summary: string;
  /** Whether the summary is the ticket's title. */
  titled: boolean;
  run: boolean;
  session?: SessionSummary;
}

export async function summariseTicket(
  context: Context,
  { kind, ticket }: Pick<CurrentTicket, 'kind'> & { ticket: TicketVersion },
): Promise<TicketSummary> {
  const { reader } = context.store;
  const { workspaceId, key, version, title, description, risk, source, createdAt } = ticket;
  const last = await selectLastSession(reader, { workspaceId, key });
  const run = last?.ticketVersion === version;
  const session = run && maySee(context, last.actorId) ? await summariseSession(reader, last) : undefined;
  const summary = shorten(title ?? description, SUMMARY_CHARS);
  const titled = title !== null && title !== description;
  return { key, version, risk, source, createdAt, sample: kind === 'sample', summary, titled, run, session };
}

/** Newest first, each with how far its present version has got. */
export const browseTickets = lookup({
  name: 'tickets.browse',
  needs: 'read',
  input: z.strictObject(pageFields),
  async run(context, { limit, cursor }) {
    const {
      store: { reader },
      workspaceId,
    } = context;
    const { db, t } = reader;
    const rows = await db
      .select({ seq: t.tickets.seq, kind: t.tickets.kind, ticket: t.ticketVersions })
      .from(t.tickets)
      .innerJoin(t.ticketVersions, isCurrentVersion(t))
      .where(
        and(
          eq(t.tickets.workspaceId, workspaceId),
          ne(t.tickets.kind, 'removed'),
          cursor === undefined ? undefined : lt(t.tickets.seq, cursor),
        ),
      )
      .orderBy(desc(t.tickets.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, ({ seq }) => seq);
    return ok({ items: await Promise.all(items.map((row) => summariseTicket(context, row))), nextCursor });
  },
});
