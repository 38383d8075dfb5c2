import type { Connection } from '@/db/store';
import { fold } from '@/lib/kernel/text';
import { findTicketHead } from '@/lib/tickets/versions';

/** The key of the ticket whose result file this scope would reach, in any spelling or as a folder of that name. */
export async function findResultFileOwner(
  from: Connection,
  workspaceId: string,
  scope: string[],
): Promise<string | undefined> {
  for (const path of scope) {
    const key = /^results\/([^/]+)\.json(?:\/|$)/.exec(fold(path))?.[1];
    const ticket = key === undefined ? undefined : await findTicketHead(from, workspaceId, key);
    if (ticket) return ticket.key;
  }
  return undefined;
}
