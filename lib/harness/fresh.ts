import type { Transaction } from '@/db/store';
import { readWorkspace, type Workspace } from '@/lib/access/workspaces';
import type { Context } from '@/lib/kernel/context';
import type { Result } from '@/lib/kernel/problem';
import { readTicket } from '@/lib/tickets/versions';
import type { Proposer } from './proposal';
import { screen, type Owner, type Screened } from './screen';

const MAX_TRIES = 8;

export async function proposeAndScreen(
  context: Context,
  workspace: Workspace,
  propose: Proposer,
  actionId: string,
  owner?: Owner,
): Promise<Result<Screened>> {
  const proposed = await propose(workspace, actionId);
  return proposed.ok ? screen(context, workspace, proposed.value, actionId, owner) : proposed;
}

async function ticketHasMoved(tx: Transaction, screened: Result<Screened>): Promise<boolean> {
  const pinned = screened.ok ? screened.value.proposal.ticket : undefined;
  if (!pinned) return false;
  const ticket = await readTicket(tx, tx.workspaceId, pinned.key);
  return !ticket.ok || ticket.value.version !== pinned.version;
}

/**
 * Planning reads files, so it happens outside the transaction. This commits a plan only if the policy, the
 * classification rules and the ticket are still those that it was made from, and otherwise plans again.
 */
export async function planThenCommit<Plan extends Screened, T>(
  context: Context,
  plan: (workspace: Workspace) => Promise<Result<Plan>>,
  commit: (tx: Transaction, workspace: Workspace, planned: Result<Plan>) => Promise<T>,
): Promise<T> {
  const { store, workspaceId } = context;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const before = await readWorkspace(store.reader, workspaceId);
    const planned = await plan(before);
    const committed = await store.write(workspaceId, async (tx) => {
      const now = await readWorkspace(tx, workspaceId);
      const moved =
        now.policyVersion !== before.policyVersion ||
        now.toolsVersion !== before.toolsVersion ||
        now.rulesVersion !== before.rulesVersion ||
        (await ticketHasMoved(tx, planned));
      return moved ? undefined : { value: await commit(tx, now, planned) };
    });
    if (committed) return committed.value;
  }
  throw new Error(`The ticket or the settings changed ${MAX_TRIES} times while one request was being planned.`);
}
