import { readAction, type ActionRow } from '@/lib/harness/actions';
import { readCard, readDecisions } from '@/lib/harness/cards';
import { rereadSession } from '@/lib/harness/sessions';
import { findStop, type StopRow } from '@/lib/harness/stops';
import { isStopId, riskOfCard, riskOfStop, tabOf } from '@/lib/inbox/items';
import type { Context } from '@/lib/kernel/context';
import { isIrreversible } from '@/lib/kernel/friction';
import type { Gate, StopReason } from '@/lib/kernel/gates';
import type { InboxTab } from '@/lib/kernel/inbox';
import type { ActionState, StopResolution } from '@/lib/kernel/records';
import { shorten } from '@/lib/kernel/text';
import type { Risk } from '@/lib/kernel/ticket';
import { findTicketVersion } from '@/lib/tickets/versions';
import { previewOf } from './call';
import { readClearer } from './stop';

/** An action's id or a stop's, with what a row of the list shows. */
export interface InboxRow {
  id: string;
  /** Where it waits now. It has none once it has been dealt with. */
  tab?: InboxTab;
  /** The ticket's key, or the tool's name. */
  name: string;
  summary: string;
  since: number;
  risk: Risk | null;
  agent: string;
  tool?: string;
  category?: string;
  /** Who gave the latest verdict on its present card, or cleared the stop. */
  by?: string;
  action?: {
    state: ActionState;
    expiresAt: number;
    warnings: Gate[];
    found: number;
    pieces: number;
    revised?: 'answered' | 'revised';
    irreversible: boolean;
    approvals: { given: number; needed: number; mine: boolean };
  };
  stop?: { reason: StopReason; resolution: StopResolution | null };
}

const SUMMARY_CHARS = 160;

async function describeTicket(
  { store, workspaceId }: Context,
  pinned: { key: string; version: number },
): Promise<Pick<InboxRow, 'name' | 'summary'>> {
  const ticket = await findTicketVersion(store.reader, workspaceId, pinned);
  return { name: pinned.key, summary: shorten(ticket?.title ?? ticket?.description ?? '', SUMMARY_CHARS) };
}

async function rowOfAction(context: Context, action: ActionRow): Promise<InboxRow> {
  const { reader } = context.store;
  const { id, state, revision, tool, actorName: agent } = action;
  const card = await readCard(reader, action);
  const decisions = await readDecisions(reader, action);
  const onThisCard = decisions.filter((decision) => decision.revision === revision);
  const approvals = onThisCard.filter(({ verdict }) => verdict === 'approve');
  const evidence = card.suggestion?.evidence ?? [];
  const answers = decisions.some(
    (decision) => decision.revision === revision - 1 && decision.verdict === 'request_info',
  );
  return {
    id,
    tab: tabOf(action, (await rereadSession(reader, action.workspaceId, action.sessionId)).state),
    ...(card.ticket
      ? await describeTicket(context, card.ticket)
      : { name: tool.replace('__', ' · '), summary: card.changes[0]?.target ?? (previewOf(card.input) || agent) }),
    since: action.createdAt,
    risk: riskOfCard(card),
    agent,
    tool,
    category: card.suggestion?.category,
    by: onThisCard.at(-1)?.reviewerName,
    action: {
      state,
      expiresAt: card.expiresAt,
      warnings: card.warnings.map(({ gate }) => gate),
      found: evidence.filter(({ status }) => status === 'verified').length,
      pieces: evidence.length,
      revised: answers ? 'answered' : revision > 1 ? 'revised' : undefined,
      irreversible: isIrreversible(card),
      approvals: {
        given: approvals.length,
        needed: card.policy.approvals,
        mine: approvals.some(({ reviewerId }) => reviewerId === context.actor.id),
      },
    },
  };
}

async function rowOfStop(context: Context, stop: StopRow): Promise<InboxRow> {
  const { reader } = context.store;
  const { id, reason, resolution, held } = stop;
  const {
    actorName,
    ticketKey: key,
    ticketVersion: version,
  } = await rereadSession(reader, stop.workspaceId, stop.sessionId);
  return {
    id,
    tab: resolution ? undefined : 'stopped',
    ...(key !== null && version !== null
      ? await describeTicket(context, { key, version })
      : { name: actorName, summary: '' }),
    since: stop.createdAt,
    risk: riskOfStop(stop),
    agent: actorName,
    tool: held?.tool,
    category: held?.suggestion?.category,
    by: await readClearer(reader, stop),
    stop: { reason, resolution },
  };
}

async function readRow(context: Context, id: string): Promise<InboxRow | undefined> {
  const { reader } = context.store;
  if (isStopId(id)) {
    const stop = await findStop(reader, id);
    return stop?.workspaceId === context.workspaceId ? rowOfStop(context, stop) : undefined;
  }
  const found = await readAction(reader, context, id);
  return found.ok ? rowOfAction(context, found.value) : undefined;
}

/** As they are now, whatever the index says. An id that names nothing in this workspace is left out. */
export async function readRows(context: Context, ids: string[]): Promise<InboxRow[]> {
  return (await Promise.all(ids.map((id) => readRow(context, id)))).filter((row) => row !== undefined);
}
