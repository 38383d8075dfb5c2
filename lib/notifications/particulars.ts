import type { Connection } from '@/db/store';
import { rereadAction } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import { rereadSession } from '@/lib/harness/sessions';
import { actionHref, stopHref } from '@/lib/kernel/addresses';
import type { StopReason } from '@/lib/kernel/gates';
import type { Verdict } from '@/lib/kernel/records';
import type { Risk } from '@/lib/kernel/ticket';
import { isoTime } from '@/lib/kernel/time';
import type { NewsType } from '@/lib/kernel/webhooks';
import type { LogEvent } from '@/lib/log/events';
import { findTicketVersion } from '@/lib/tickets/versions';
import { readNews } from './news';

/** What a message may say of one event. It has no fingerprint, so nothing can be approved from a message alone. */
export interface Particulars {
  type: NewsType;
  at: string;
  /** The page to go to. */
  path: string;
  data: {
    seq: number;
    /** Who caused the event. */
    actor: string;
    /** Whose request it is, or who is halted. */
    agent?: string;
    sessionId?: string;
    actionId?: string;
    tool?: string;
    revision?: number;
    scope?: string[];
    category?: string;
    warnings?: string[];
    expiresAt?: string;
    verdict?: Verdict;
    stop?: { id: string; reason: StopReason };
    ticket?: { key: string; version: number; risk?: Risk; title?: string };
    reason?: string;
  };
}

type Data = Partial<Particulars['data']>;

async function ofRequest(from: Connection, event: LogEvent): Promise<Data> {
  const { workspace: workspaceId, sessionId, actionId } = event;
  if (!sessionId) return {};
  const { actorName: agent, ticketKey: key, ticketVersion } = await rereadSession(from, workspaceId, sessionId);
  const action = actionId ? await rereadAction(from, { id: actionId, workspaceId }) : undefined;
  const version = ('ticket' in event.data && event.data.ticket?.version) || ticketVersion;
  const found = key && version ? await findTicketVersion(from, workspaceId, { key, version }) : undefined;
  const ticket = found && {
    key: found.key,
    version: found.version,
    risk: found.risk ?? undefined,
    title: found.title ?? undefined,
  };
  return { agent, sessionId, actionId, tool: action?.tool, ticket };
}

async function ofEvent(from: Connection, event: LogEvent): Promise<Data> {
  switch (event.type) {
    case 'action.requested':
    case 'action.revised': {
      const { revision, fingerprint, scope, category } = event.data;
      const card = await readCard(from, { id: event.actionId ?? '', revision, fingerprint });
      const warnings = card.warnings.map(({ gate }) => gate);
      return { revision, scope, category, warnings, expiresAt: isoTime(card.expiresAt), reason: card.reason };
    }
    case 'action.decided':
      return { revision: event.data.revision, verdict: event.data.verdict, reason: event.data.reason };
    case 'stop.opened': {
      const { id, reason, tool } = event.data;
      return { stop: { id, reason }, ...(tool && { tool }) };
    }
    case 'halt.set':
    case 'halt.lifted':
      return { agent: event.data.agent ?? undefined, reason: event.data.reason };
    default:
      return 'from' in event.data && 'revision' in event.data ? { revision: event.data.revision } : {};
  }
}

/** Read when a message is sent, so that text which has been erased since it was queued does not leave. */
export async function readParticulars(
  from: Connection,
  { workspaceId, withText }: { workspaceId: string; withText: boolean },
  seq: number,
): Promise<Particulars> {
  const [news] = await readNews(from, { workspaceId, after: seq - 1, until: seq });
  if (!news) throw new Error(`Event ${seq} is not in the log.`);
  const { type, event } = news;
  const data = { seq, actor: event.actor, ...(await ofRequest(from, event)), ...(await ofEvent(from, event)) };
  if (!withText) {
    delete data.reason;
    delete data.ticket?.title;
  }
  const path = data.stop ? stopHref(data.stop.id) : data.actionId ? actionHref(data.actionId) : '/inbox';
  return { type, at: event.at, path, data };
}
