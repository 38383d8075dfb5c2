import { and, count, eq, gt } from 'drizzle-orm';
import { echo } from '@/lib/kernel/parse';
import { findTicketVersion, presentTicket, ticketDigest } from '@/lib/tickets/versions';
import type { Audit, Follower } from './follower';
import type { EventOf } from './trail';

/** Every stored ticket version against the digest that was logged when it was saved. */
export function followTickets({ from, workspaceId, complain }: Audit): Follower {
  const {
    db,
    t: { ticketVersions: versions, tickets },
  } = from;
  /** Versions that were found blank, until the log shows their erasure. */
  const blank = new Map<string, number>();
  let matched = 0;
  const differs = (key: string, version: number, seq?: number): void =>
    complain({ id: 'verify.ticketDiffers', seq, values: { key: echo(key), version } });

  async function compare({ data, seq }: EventOf<'ticket.saved'>): Promise<void> {
    const row = await findTicketVersion(from, workspaceId, data);
    if (row) matched++;
    if (row && row.erasedAt !== null && row.description === '' && row.title === null) blank.set(row.key, row.version);
    else if (!row || row.digest !== data.digest || ticketDigest(presentTicket(row)) !== data.digest)
      differs(data.key, data.version, seq);
  }

  return {
    name: 'tickets',
    see(event) {
      if (event.type === 'ticket.erased') blank.delete(event.data.key);
      return event.type === 'ticket.saved' ? compare(event) : undefined;
    },
    async finish() {
      for (const [key, version] of blank) differs(key, version);
      const [stored] = await db.select({ count: count() }).from(versions).where(eq(versions.workspaceId, workspaceId));
      if (stored && stored.count > matched)
        complain({ id: 'verify.ticketsNotLogged', values: { count: stored.count - matched } });
      // A ticket that points at an earlier version would let that version's card be approved.
      const behind = await db
        .selectDistinct({ key: tickets.key, version: tickets.version })
        .from(tickets)
        .innerJoin(
          versions,
          and(
            eq(versions.workspaceId, tickets.workspaceId),
            eq(versions.key, tickets.key),
            gt(versions.version, tickets.version),
          ),
        )
        .where(eq(tickets.workspaceId, workspaceId));
      for (const { key, version } of behind) differs(key, version);
    },
  };
}
