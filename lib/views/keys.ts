import { and, desc, eq, gte, inArray, lt, or, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import type { StopReason } from '@/lib/kernel/gates';
import type { ActionState } from '@/lib/kernel/records';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { findTicketHead } from '@/lib/tickets/versions';
import { FEW_MATCHES } from './narrow';

export interface KeySummary {
  key: string;
  actorId: string;
  seq: number;
  owner: string;
  ticketKey: string | null;
  startedAt: number;
  /** These four are those of the action that the key led to, if it led to one. */
  askedAt: number | null;
  tool: string | null;
  target: string | null;
  state: ActionState | null;
  stop: StopReason | null;
}

/** The newest keys of one session or ticket that are found. SQLite takes 32,766 parameters. */
const MOST_OF_ONE = 10_000;
const LAST_CHARACTER = '\u{10ffff}';

/** The start of a key, a ticket's key, or the id of an action or a session. */
async function matching({ store: { reader }, workspaceId }: Context, words: string): Promise<SQL | undefined> {
  const {
    db,
    t: { idempotencyKeys: keys, sessions, actions, stops },
  } = reader;
  const starts = and(gte(keys.key, words), lt(keys.key, words + LAST_CHARACTER));
  const byStart = await db
    .select({ seq: keys.seq })
    .from(keys)
    .where(and(eq(keys.workspaceId, workspaceId), starts))
    .limit(FEW_MATCHES + 1);
  // A key has the number of the action or the stop that it led to.
  const seqs = byStart.map(({ seq }) => seq);
  const ticket = await findTicketHead(reader, workspaceId, words);
  const ofTicket =
    ticket &&
    db
      .select({ id: sessions.id })
      .from(sessions)
      .where(and(eq(sessions.workspaceId, workspaceId), eq(sessions.ticketKey, ticket.key)));
  const [action] = await db.select().from(actions).where(eq(actions.id, words));
  const ofAction = [
    [actions, action && eq(actions.id, words)],
    [stops, action && and(eq(stops.sessionId, action.sessionId), eq(stops.actionId, words))],
  ] as const;
  for (const [table, led] of ofAction) {
    const where = and(
      eq(sql`${table.workspaceId} || ''`, workspaceId),
      or(led, eq(table.sessionId, words), ofTicket && inArray(table.sessionId, ofTicket)),
    );
    const found = await db
      .select({ seq: table.seq })
      .from(table)
      .where(where)
      .orderBy(desc(table.seq))
      .limit(MOST_OF_ONE);
    seqs.push(...found.map(({ seq }) => seq));
  }
  return or(inArray(keys.seq, seqs), byStart.length > FEW_MATCHES ? starts : undefined);
}

/** Newest first. */
export function readKeys(context: Context, condition: SQL | undefined, limit: number): Promise<KeySummary[]> {
  const {
    db,
    t: { idempotencyKeys: keys, sessions, actions, stops },
  } = context.store.reader;
  const { key, actorId, seq } = keys;
  return db
    .select({
      key,
      actorId,
      seq,
      owner: sessions.actorName,
      ticketKey: sessions.ticketKey,
      startedAt: sessions.createdAt,
      askedAt: actions.createdAt,
      tool: actions.tool,
      target: actions.target,
      state: actions.state,
      stop: stops.reason,
    })
    .from(keys)
    .innerJoin(sessions, eq(sessions.id, keys.sessionId))
    .leftJoin(stops, eq(stops.id, keys.stopId))
    .leftJoin(actions, eq(actions.id, sql`coalesce(${keys.actionId}, ${stops.actionId})`))
    .where(and(eq(keys.workspaceId, context.workspaceId), condition))
    .orderBy(desc(keys.seq))
    .limit(limit);
}

export const browseKeys = lookup({
  name: 'keys.browse',
  needs: 'audit',
  input: z.strictObject({ find: idSchema.optional(), ...pageFields }),
  async run(context, { find, limit, cursor }) {
    const condition = and(
      cursor === undefined ? undefined : lt(context.store.reader.t.idempotencyKeys.seq, cursor),
      find === undefined ? undefined : await matching(context, find),
    );
    return ok(pageOf(await readKeys(context, condition, limit + 1), limit, (row) => row.seq));
  },
});
