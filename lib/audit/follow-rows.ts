import { count, eq } from 'drizzle-orm';
import { echo } from '@/lib/kernel/parse';
import type { LogEvent } from '@/lib/log/events';
import { findOwnColumns, rowDigest } from '@/lib/tickets/own-columns';
import type { Audit, Follower } from './follower';

function loggedRow({ type, data }: LogEvent): { key: string; digest: string } | undefined {
  if (type === 'ticket.row_saved') return data;
  return type === 'ticket.saved' && data.row ? { key: data.key, digest: data.row } : undefined;
}

/** Each imported ticket's own columns against the digest that was last logged for them. */
export function followRows({ from, workspaceId, complain }: Audit): Follower {
  /** Rows that are missing or older than their event, until the log shows their erasure. */
  const gone = new Set<string>();
  let matched = 0;
  const differs = (key: string, seq?: number): void =>
    complain({ id: 'verify.rowDiffers', seq, values: { key: echo(key) } });

  return {
    name: 'imported rows',
    async see(event) {
      if (event.type === 'ticket.erased') gone.delete(event.data.key);
      const logged = loggedRow(event);
      if (!logged) return;
      const row = await findOwnColumns(from, workspaceId, logged.key);
      if (!row || row.seq < event.seq) gone.add(logged.key);
      if (row?.seq !== event.seq) return;
      matched++;
      if (rowDigest(row) !== logged.digest) differs(logged.key, event.seq);
    },
    async finish() {
      for (const key of gone) differs(key);
      const { ticketRows: rows } = from.t;
      const [stored] = await from.db.select({ count: count() }).from(rows).where(eq(rows.workspaceId, workspaceId));
      if (stored && stored.count > matched)
        complain({ id: 'verify.rowsNotLogged', values: { count: stored.count - matched } });
    },
  };
}
