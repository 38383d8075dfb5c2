import { count, eq } from 'drizzle-orm';
import { echo } from '@/lib/kernel/parse';
import type { LogEvent } from '@/lib/log/events';
import { findOwnColumns, rowDigest } from '@/lib/tickets/own-columns';
import type { Audit, Follower } from './follower';

interface LoggedRow {
  key: string;
  digest: string;
}

function loggedRow({ type, data }: LogEvent): LoggedRow | undefined {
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

  async function compare({ key, digest }: LoggedRow, seq: number): Promise<void> {
    const row = await findOwnColumns(from, workspaceId, key);
    if (!row || row.seq < seq) gone.add(key);
    if (row?.seq !== seq) return;
    matched++;
    if (rowDigest(row) !== digest) differs(key, seq);
  }

  return {
    name: 'imported rows',
    see(event) {
      if (event.type === 'ticket.erased') gone.delete(event.data.key);
      const logged = loggedRow(event);
      return logged && compare(logged, event.seq);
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
