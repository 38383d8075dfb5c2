import { and, eq, inArray } from 'drizzle-orm';
import { param, prepared } from '@/db/query';
import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import type { Finding } from '@/lib/kernel/phrase';
import { move, type ActionRow } from './actions';
import { WAITING } from './transitions';

const selectWaitingOnTicket = prepared((db, { sessions, actions }) =>
  db
    .select({ action: actions })
    .from(sessions)
    .innerJoin(actions, eq(actions.sessionId, sessions.id))
    .where(
      and(
        eq(sessions.workspaceId, param('workspaceId')),
        eq(sessions.ticketKey, param('key')),
        eq(actions.ticketKey, param('key')),
        inArray(actions.state, WAITING),
      ),
    ),
);
const selectWaitingOnTool = prepared((db, { actions }) =>
  db
    .select()
    .from(actions)
    .where(
      and(
        eq(actions.workspaceId, param('workspaceId')),
        inArray(actions.state, WAITING),
        eq(actions.tool, param('tool')),
      ),
    ),
);

/** A ticket has a new version, so no card that was made from an earlier one can be approved. */
export async function staleTicketActions(
  tx: Transaction,
  context: Context,
  key: string,
  version: number,
): Promise<void> {
  for (const { action } of await selectWaitingOnTicket(tx, { workspaceId: tx.workspaceId, key })) {
    await move(tx, context, action, 'stale', {
      why: { id: 'recheck.ticketChanged', values: { key, from: version - 1, to: version } },
    });
  }
}

/** Returns how many actions went stale. */
export async function staleToolActions(
  tx: Transaction,
  context: Context,
  tool: string,
  why: Finding,
  only: (action: ActionRow) => boolean = () => true,
): Promise<number> {
  const waiting = await selectWaitingOnTool(tx, { workspaceId: tx.workspaceId, tool });
  const affected = waiting.filter(only);
  for (const action of affected) await move(tx, context, action, 'stale', { why });
  return affected.length;
}
