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

const LAST_CHARACTER = '\u{10ffff}';

/** The start of a key, a ticket's key, or the id of an action or a session. */
async function matching({ store: { reader }, workspaceId }: Context, words: string): Promise<SQL | undefined> {
  const {
    db,
    t: { idempotencyKeys: keys, sessions, actions },
  } = reader;
  const ticket = await findTicketHead(reader, workspaceId, words);
  const ofTicket =
    ticket &&
    db
      .select({ id: sessions.id })
      .from(sessions)
      .where(and(eq(sessions.workspaceId, workspaceId), eq(sessions.ticketKey, ticket.key)));
  return or(
    and(gte(keys.key, words), lt(keys.key, words + LAST_CHARACTER)),
    eq(actions.id, words),
    eq(keys.sessionId, words),
    ofTicket && inArray(keys.sessionId, ofTicket),
  );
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
