import { and, asc, count, eq, gt, inArray, isNotNull, isNull, ne, or, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import type { ActionRow } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import type { Context } from '@/lib/kernel/context';
import type { Gate, StopReason } from '@/lib/kernel/gates';
import { pageFields, pageOf, type Page } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import type { ActionState, Card, StopResolution } from '@/lib/kernel/records';
import { idSchema, shorten } from '@/lib/kernel/text';
import type { Risk } from '@/lib/kernel/ticket';
import { readHead } from '@/lib/log/read';
import { findTicketVersion } from '@/lib/tickets/versions';
import { previewOf } from './call';
import { INBOX_TABS, type InboxCounts, type InboxTab } from './filters';

/** An action's id or a stop's, with what a row of the list shows. */
export interface InboxItem {
  id: string;
  seq: number;
  /** The ticket's key, or the tool's name. */
  name: string;
  summary: string;
  since: number;
  risk: Risk | null;
  action?: { state: ActionState; warnings: Gate[]; found: number; pieces: number; revised: boolean; outside: boolean };
  stop?: { reason: StopReason; resolution: StopResolution | null };
}

const SUMMARY_CHARS = 160;

const STATES_OF: Record<Exclude<InboxTab, 'stopped'>, ActionState[]> = {
  review: ['pending'],
  unknown: ['unknown'],
  asked: ['needs_info'],
  lapsed: ['stale', 'expired', 'failed'],
};

function actionsOf({ db, t }: Connection, workspaceId: string, tab: keyof typeof STATES_OF): SQL | undefined {
  const inTab = and(eq(t.actions.workspaceId, workspaceId), inArray(t.actions.state, STATES_OF[tab]));
  // Closing its session is how a person lets a lapsed request go.
  const sessionState = db
    .select({ state: t.sessions.state })
    .from(t.sessions)
    .where(eq(t.sessions.id, t.actions.sessionId));
  // A read that failed is the agent's to try again, and no work for a person.
  const worthRenewing = or(ne(t.actions.state, 'failed'), isNotNull(t.actions.target));
  return tab === 'lapsed' ? and(inTab, worthRenewing, ne(sessionState, 'closed')) : inTab;
}

function openStops({ t }: Connection, workspaceId: string): SQL | undefined {
  return and(eq(t.stops.workspaceId, workspaceId), isNull(t.stops.resolution));
}

async function describeTicket(
  { store, workspaceId }: Context,
  pinned: { key: string; version: number },
): Promise<Pick<InboxItem, 'name' | 'summary' | 'risk'>> {
  const ticket = await findTicketVersion(store.reader, workspaceId, pinned);
  return {
    name: pinned.key,
    summary: shorten(ticket?.title ?? ticket?.description ?? '', SUMMARY_CHARS),
    risk: ticket?.risk ?? null,
  };
}

async function actionItem(context: Context, action: ActionRow): Promise<InboxItem> {
  const card: Card = await readCard(context.store.reader, action);
  const evidence = card.suggestion?.evidence ?? [];
  return {
    id: action.id,
    seq: action.seq,
    since: action.createdAt,
    ...(card.ticket
      ? await describeTicket(context, card.ticket)
      : {
          name: action.tool.replace('__', ' · '),
          summary: card.changes[0]?.target ?? (previewOf(card.input) || action.actorName),
          risk: null,
        }),
    action: {
      state: action.state,
      warnings: card.warnings.map(({ gate }) => gate),
      found: evidence.filter(({ status }) => status === 'verified').length,
      pieces: evidence.length,
      revised: action.revision > 1,
      outside: card.outside ?? false,
    },
  };
}

async function actionItems(context: Context, where: SQL | undefined, limit: number): Promise<InboxItem[]> {
  const { db, t } = context.store.reader;
  const rows = await db.select().from(t.actions).where(where).orderBy(asc(t.actions.seq)).limit(limit);
  return Promise.all(rows.map((action) => actionItem(context, action)));
}

async function stopItems(context: Context, where: SQL | undefined, limit: number): Promise<InboxItem[]> {
  const {
    db,
    t: { stops, sessions },
  } = context.store.reader;
  const { id, seq, reason, resolution, createdAt: since } = stops;
  const rows = await db
    .select({
      id,
      seq,
      reason,
      resolution,
      since,
      agent: sessions.actorName,
      key: sessions.ticketKey,
      version: sessions.ticketVersion,
    })
    .from(stops)
    .innerJoin(sessions, eq(sessions.id, stops.sessionId))
    .where(where)
    .orderBy(asc(stops.seq))
    .limit(limit);
  return Promise.all(
    rows.map(async ({ reason, resolution, agent, key, version, ...item }) => ({
      ...item,
      ...(key !== null && version !== null
        ? await describeTicket(context, { key, version })
        : { name: agent, summary: '', risk: null }),
      stop: { reason, resolution },
    })),
  );
}

export const countInbox = lookup({
  name: 'inbox.count',
  needs: 'audit',
  input: z.strictObject({}),
  async run({ store: { reader }, workspaceId }) {
    const { db, t } = reader;
    const entries = INBOX_TABS.map(async (tab) => {
      const counting = db.select({ count: count() });
      const [row] = await (tab === 'stopped'
        ? counting.from(t.stops).where(openStops(reader, workspaceId))
        : counting.from(t.actions).where(actionsOf(reader, workspaceId, tab)));
      return [tab, row?.count ?? 0];
    });
    const counts = Object.fromEntries(await Promise.all(entries)) as InboxCounts;
    return ok({ counts, seq: (await readHead(reader, workspaceId)).seq });
  },
});

/** Oldest first, so that new work joins at the end. `keep` stays in its place even once it has been dealt with. */
export const listInbox = lookup({
  name: 'inbox.list',
  needs: 'audit',
  input: z.strictObject({ tab: z.enum(INBOX_TABS), keep: idSchema.optional(), ...pageFields }),
  async run(context, { tab, keep, limit, cursor = 0 }) {
    const {
      store: { reader },
      workspaceId,
    } = context;
    const [table, items, inTab] =
      tab === 'stopped'
        ? ([reader.t.stops, stopItems, openStops(reader, workspaceId)] as const)
        : ([reader.t.actions, actionItems, actionsOf(reader, workspaceId, tab)] as const);
    const page: Page<InboxItem> = pageOf(
      await items(context, and(inTab, gt(table.seq, cursor)), limit + 1),
      limit,
      ({ seq }) => seq,
    );
    if (keep === undefined || page.items.some(({ id }) => id === keep)) return ok(page);
    const kept = await items(context, and(eq(table.workspaceId, workspaceId), eq(table.id, keep)), 1);
    return ok({ ...page, items: [...page.items, ...kept].sort((a, b) => a.seq - b.seq) });
  },
});
