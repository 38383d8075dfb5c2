import { and, desc, eq, inArray, ne } from 'drizzle-orm';
import { z } from 'zod';
import { matchTerms } from '@/db/match-terms';
import { lookup } from '@/lib/access/verb';
import type { ActionRow } from '@/lib/harness/actions';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { pageFields, pageOf, type Page } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import { SEARCH_KINDS, type SearchKind, type TermQuery } from '@/lib/kernel/search';
import { fold, text } from '@/lib/kernel/text';
import { catchUp, type Coverage } from '@/lib/search/catch-up';
import { excerptOf, type Excerpt } from '@/lib/search/excerpt';
import { actionPassages, ticketPassages } from '@/lib/search/passages';
import { queryOf } from '@/lib/search/terms';
import { isCurrentVersion } from '@/lib/tickets/versions';
import { readKeys, type KeySummary } from './keys';
import { summariseSession, type SessionSummary } from './sessions';
import { summariseTicket, type TicketSummary } from './tickets';

/** How long a search waits for the index. Past that it answers with what there is, and says so. */
const CATCH_UP_MS = 40;
/** So short a way is always gone, however slow the machine, so that what was just saved is found. */
const SHORT_WAY_EVENTS = 300;

export type TicketHit = TicketSummary & { excerpt?: Excerpt };
export type ActionHit = Pick<ActionRow, 'id' | 'tool' | 'target' | 'state' | 'actorName' | 'createdAt'> & {
  excerpt?: Excerpt;
};

export interface Found {
  ticket: Page<TicketHit>;
  action: Page<ActionHit>;
  session: Page<SessionSummary>;
  key: Page<KeySummary>;
  /** Set while the index lacks some of the log, so that there may be more to find. */
  behind?: Coverage;
}

/** The rows that have exactly this key or id. They need no index, so they are found even while it is behind. */
async function named({ store, workspaceId }: Context, kind: SearchKind, typed: string): Promise<number[]> {
  const { db, t } = store.reader;
  const [table, isNamed] = (
    {
      ticket: [t.tickets, eq(t.tickets.foldedKey, fold(typed))],
      action: [t.actions, eq(t.actions.id, typed)],
      session: [t.sessions, eq(t.sessions.id, typed)],
      key: [t.idempotencyKeys, eq(t.idempotencyKeys.key, typed)],
    } as const
  )[kind];
  const rows = await db
    .select({ seq: table.seq })
    .from(table)
    .where(and(eq(table.workspaceId, workspaceId), isNamed));
  return rows.map(({ seq }) => seq);
}

type Reader<Hit> = (context: Context, seqs: number[], query?: TermQuery) => Promise<Hit[]>;

const readTickets: Reader<TicketHit> = async (context, seqs, query) => {
  const { reader } = context.store;
  const { db, t } = reader;
  const rows = await db
    .select({ seq: t.tickets.seq, kind: t.tickets.kind, ticket: t.ticketVersions })
    .from(t.tickets)
    .innerJoin(t.ticketVersions, isCurrentVersion(t))
    .where(
      and(eq(t.tickets.workspaceId, context.workspaceId), inArray(t.tickets.seq, seqs), ne(t.tickets.kind, 'removed')),
    )
    .orderBy(desc(t.tickets.seq));
  return Promise.all(
    rows.map(async (row) => ({
      ...(await summariseTicket(context, row)),
      excerpt: excerptOf(await ticketPassages(reader, row.ticket), query),
    })),
  );
};

const readActions: Reader<ActionHit> = async ({ store: { reader }, workspaceId }, seqs, query) => {
  const { actions } = reader.t;
  const rows = await reader.db
    .select()
    .from(actions)
    .where(and(eq(actions.workspaceId, workspaceId), inArray(actions.seq, seqs)))
    .orderBy(desc(actions.seq));
  return Promise.all(
    rows.map(async (action) => {
      const { id, tool, target, state, actorName, createdAt } = action;
      const passages = (await actionPassages(reader, action)).filter((passage) => passage.text !== target);
      return { id, tool, target, state, actorName, createdAt, excerpt: excerptOf(passages, query) };
    }),
  );
};

const readSessions: Reader<SessionSummary> = async ({ store: { reader }, workspaceId }, seqs) => {
  const { sessions } = reader.t;
  const rows = await reader.db
    .select()
    .from(sessions)
    .where(and(eq(sessions.workspaceId, workspaceId), inArray(sessions.seq, seqs)))
    .orderBy(desc(sessions.seq));
  return Promise.all(rows.map((session) => summariseSession(reader, session)));
};

const readKeysAt: Reader<KeySummary> = (context, seqs) =>
  readKeys(context, inArray(context.store.reader.t.idempotencyKeys.seq, seqs), seqs.length);

/** Tickets, actions, sessions and keys that hold every word. What has exactly that key or id is first, then the newest. */
export const findAnything = lookup({
  name: 'search',
  needs: 'browse',
  cost: { points: 10 },
  input: z.strictObject({ words: text(LIMITS.searchChars), kind: z.enum(SEARCH_KINDS).optional(), ...pageFields }),
  async run(context, { words, kind: only, limit, cursor }) {
    const { store, workspaceId, actor } = context;
    const deadline = performance.now() + CATCH_UP_MS;
    const coverage = await catchUp(
      store,
      workspaceId,
      ({ indexed, events }) => events - indexed <= SHORT_WAY_EVENTS || performance.now() < deadline,
    );
    const query = queryOf(words);

    async function find<Hit>(kind: SearchKind, read: Reader<Hit>): Promise<Page<Hit>> {
      if ((only && only !== kind) || !(kind === 'ticket' || can(actor, 'audit')))
        return { items: [], nextCursor: null };
      const exact = await named(context, kind, words.trim());
      const match = query && { ...query, workspaceId, kind, before: cursor, limit: limit + 1 + exact.length };
      const matched = match ? await matchTerms(store.reader, match) : [];
      const { items, nextCursor } = pageOf(
        matched.filter((seq) => !exact.includes(seq)),
        limit,
        (seq) => seq,
      );
      const groups = [cursor === undefined ? exact : [], items].filter((seqs) => seqs.length > 0);
      return { items: (await Promise.all(groups.map((seqs) => read(context, seqs, query)))).flat(), nextCursor };
    }

    return ok<Found>({
      ticket: await find('ticket', readTickets),
      action: await find('action', readActions),
      session: await find('session', readSessions),
      key: await find('key', readKeysAt),
      behind: coverage.indexed < coverage.events ? coverage : undefined,
    });
  },
});
