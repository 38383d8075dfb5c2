import { and, desc, eq, exists, gte, lt, lte, sql, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { fixed, param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import { findActorByName } from '@/lib/access/actors';
import { lookup } from '@/lib/access/verb';
import { readCatalogue } from '@/lib/connectors/catalogue';
import type { ActionRow } from '@/lib/harness/actions';
import type { SessionRow } from '@/lib/harness/sessions';
import type { StopRow } from '@/lib/harness/stops';
import type { Context } from '@/lib/kernel/context';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { findTicketHead } from '@/lib/tickets/versions';
import { SESSION_OUTCOMES } from './filters';

export interface SessionSummary extends SessionRow {
  action?: Pick<ActionRow, 'id' | 'state' | 'tool' | 'target'>;
  stop?: Pick<StopRow, 'id' | 'reason' | 'resolution'>;
}

const selectLastAction = preparedOne((db, { actions: { id, state, tool, target, sessionId, seq }, actions }) =>
  db
    .select({ id, state, tool, target })
    .from(actions)
    .where(eq(sessionId, param('id')))
    .orderBy(desc(seq))
    .limit(fixed(1)),
);
const selectLastStop = preparedOne((db, { stops: { id, reason, resolution, sessionId, seq }, stops }) =>
  db
    .select({ id, reason, resolution })
    .from(stops)
    .where(eq(sessionId, param('id')))
    .orderBy(desc(seq))
    .limit(fixed(1)),
);

/** A session with its latest action and stop. */
export async function summariseSession(from: Connection, session: SessionRow): Promise<SessionSummary> {
  return {
    ...session,
    action: await selectLastAction(from, { id: session.id }),
    stop: await selectLastStop(from, { id: session.id }),
  };
}

const inputSchema = z.strictObject({
  ticket: idSchema.optional(),
  agent: idSchema.optional(),
  reviewer: idSchema.optional(),
  tool: idSchema.optional(),
  outcome: z.enum(SESSION_OUTCOMES).optional(),
  from: z.int().optional(),
  until: z.int().optional(),
  ...pageFields,
});

async function conditions(
  { store: { reader }, workspaceId }: Context,
  filter: z.output<typeof inputSchema>,
): Promise<SQL | undefined> {
  const {
    db,
    t: { sessions, actions, decisions, stops },
  } = reader;
  const { ticket, agent, reviewer, tool, outcome, from, until, cursor } = filter;
  const idOf = async (name: string): Promise<string> => (await findActorByName(reader, workspaceId, name))?.id ?? '';
  const one = { one: sql`1` };
  const hasAction = (condition: SQL | undefined): SQL =>
    exists(
      db
        .select(one)
        .from(actions)
        .where(and(eq(actions.sessionId, sessions.id), condition)),
    );
  const decidedBy = (id: string): SQL =>
    exists(
      db
        .select(one)
        .from(decisions)
        .where(and(eq(decisions.actionId, actions.id), eq(decisions.reviewerId, id))),
    );
  const stopped = exists(db.select(one).from(stops).where(eq(stops.sessionId, sessions.id)));
  return and(
    eq(sessions.workspaceId, workspaceId),
    cursor === undefined ? undefined : lt(sessions.seq, cursor),
    ticket === undefined
      ? undefined
      : eq(sessions.ticketKey, (await findTicketHead(reader, workspaceId, ticket))?.key ?? ticket),
    agent === undefined ? undefined : eq(sessions.actorId, await idOf(agent)),
    reviewer === undefined ? undefined : hasAction(decidedBy(await idOf(reviewer))),
    tool === undefined ? undefined : hasAction(eq(actions.tool, tool)),
    outcome && (outcome === 'stopped' ? stopped : hasAction(eq(actions.state, outcome))),
    from === undefined ? undefined : gte(sessions.createdAt, from),
    until === undefined ? undefined : lte(sessions.createdAt, until),
  );
}

/** Newest first. */
export const browseSessions = lookup({
  name: 'sessions.browse',
  needs: 'audit',
  input: inputSchema,
  async run(context, filter) {
    const { reader } = context.store;
    const { sessions } = reader.t;
    const rows = await reader.db
      .select()
      .from(sessions)
      .where(await conditions(context, filter))
      .orderBy(desc(sessions.seq))
      .limit(filter.limit + 1);
    const catalogue = await readCatalogue(reader, context.workspaceId);
    const { items, nextCursor } = pageOf(rows, filter.limit, ({ seq }) => seq);
    return ok({
      items: await Promise.all(items.map((session) => summariseSession(reader, session))),
      nextCursor,
      tools: [...context.tools.keys(), ...[...catalogue].flatMap(([name, { accepted }]) => (accepted ? name : []))],
    });
  },
});
