import type { Row } from '@/db/schema';
import type { ActionRow } from '@/lib/harness/actions';
import type { StopRow } from '@/lib/harness/stops';
import { isHighRisk } from '@/lib/kernel/friction';
import { INBOX_RISKS, type InboxTab } from '@/lib/kernel/inbox';
import type { ActionState, Card, SessionState } from '@/lib/kernel/records';
import type { Risk } from '@/lib/kernel/ticket';

export type Item = Row<'inboxItems'>;

export const TAB_OF_STATE: Partial<Record<ActionState, InboxTab>> = {
  pending: 'review',
  unknown: 'unknown',
  needs_info: 'asked',
  stale: 'lapsed',
  expired: 'lapsed',
  failed: 'lapsed',
};

export function isStopId(id: string): boolean {
  return id.startsWith('stp_');
}

/** Where an action waits for a person, if it does. */
export function tabOf({ state, target }: ActionRow, session: SessionState): InboxTab | undefined {
  const tab = TAB_OF_STATE[state];
  // Closing its session is how a person lets a lapsed request go. A read that failed is the agent's to try again.
  const isLetGo = session === 'closed' || (state === 'failed' && target === null);
  return tab === 'lapsed' && isLetGo ? undefined : tab;
}

export function riskOfCard(card: Card): Risk | null {
  return isHighRisk(card) ? 'high' : (card.ticket?.risk ?? null);
}

export function riskOfStop({ reason, held }: StopRow): Risk | null {
  return reason === 'high_risk' ? 'high' : (held?.ticket?.risk ?? null);
}

export function itemOfAction(action: ActionRow, card: Card, tab: InboxTab): Item {
  const { id, workspaceId, seq, tool, state } = action;
  return {
    id,
    workspaceId,
    seq,
    tab,
    risk: INBOX_RISKS.indexOf(riskOfCard(card) ?? 'none'),
    agent: action.actorName,
    tool,
    category: card.suggestion?.category ?? '',
    reason: tab === 'lapsed' ? state : '',
    dueAt: action.dueAt ?? 0,
  };
}

export function itemOfStop(stop: StopRow, agent: string): Item {
  const { id, workspaceId, seq, reason, held } = stop;
  return {
    id,
    workspaceId,
    seq,
    tab: 'stopped',
    risk: INBOX_RISKS.indexOf(riskOfStop(stop) ?? 'none'),
    agent,
    tool: held?.tool ?? '',
    category: held?.suggestion?.category ?? '',
    reason,
    dueAt: 0,
  };
}
