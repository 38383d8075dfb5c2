import type { Connection } from '@/db/store';
import type { Workspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import type { Finding } from '@/lib/kernel/phrase';
import type { Card } from '@/lib/kernel/records';
import { grantFor, loadPolicy, type Grant, type Policy } from '@/lib/policy/policy';
import { findTicketHead } from '@/lib/tickets/versions';
import { rereadAction } from './actions';
import { toolDigest } from './cards';
import { findResultFileOwner } from './result-file';

export type Recheck = { fresh: true; grant: Grant; policy: Policy } | { fresh: false; why: Finding };

function stale(why: Finding): Recheck {
  return { fresh: false, why };
}

/** Whether everything in the database that the card rests on is as it was. The target itself is the tool's to read. */
export async function recheck(
  from: Connection,
  context: Context,
  workspace: Workspace,
  card: Card,
  ownerName: string,
): Promise<Recheck> {
  const { tool, ticket, undoes } = card;
  if (card.erased) return stale({ id: 'recheck.erased' });
  const policy = (await loadPolicy(context, from, workspace)).forAgent(ownerName);
  if (policy.withheld.has(tool)) return stale({ id: 'recheck.toolChanged', values: { tool } });
  const grant = policy.forPeople.get(tool) ?? grantFor(policy, card);
  if (grant?.digest !== card.policy.digest)
    return stale({ id: 'recheck.policyChanged', values: { tool, version: policy.version } });
  if (toolDigest(grant.tool) !== card.toolDigest) return stale({ id: 'recheck.toolChanged', values: { tool } });

  if (ticket) {
    const version = (await findTicketHead(from, workspace.id, ticket.key))?.version ?? 0;
    if (version !== ticket.version)
      return stale({ id: 'recheck.ticketChanged', values: { key: ticket.key, from: ticket.version, to: version } });
  } else if (undoes) {
    const original = await rereadAction(from, { id: undoes, workspaceId: workspace.id });
    if (original.state !== 'done') return stale({ id: 'recheck.alreadyUndone' });
  } else {
    const key = await findResultFileOwner(from, workspace.id, card.scope);
    if (key) return stale({ id: 'recheck.nowResultFile', values: { key } });
  }
  return { fresh: true, grant, policy };
}
