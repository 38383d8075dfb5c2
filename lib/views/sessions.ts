import { and, desc, eq, exists, gte, inArray, lt, lte, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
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
import { FEW_MATCHES } from './narrow';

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
  const own = eq(actions.workspaceId, workspaceId);
  let narrowed = false;

  /** `found` has the newest matches. If those are all, they are looked up; otherwise a scan begins at the first. */
  function among(found: { sessionId: string; seq: number }[], otherwise: SQLWrapper): SQL | undefined {
    if (found.length > FEW_MATCHES) return and(lte(sessions.seq, found[0]?.seq ?? 0), exists(otherwise));
    narrowed = true;
    return inArray(
      sessions.id,
      found.map(({ sessionId }) => sessionId),
    );
  }
  const newest = (
    table: typeof actions | typeof stops,
    condition: SQL | undefined,
  ): Promise<{ sessionId: string; seq: number }[]> =>
    db
      .select({ sessionId: table.sessionId, seq: table.seq })
      .from(table)
      .where(condition)
      .orderBy(desc(table.seq))
      .limit(FEW_MATCHES + 1);
  const inSession = (table: typeof actions | typeof stops, condition?: SQL): SQLWrapper =>
    db
      .select(one)
      .from(table)
      .where(and(eq(table.sessionId, sessions.id), condition));
  const withAction = async (condition: SQL): Promise<SQL | undefined> =>
    among(await newest(actions, and(own, condition)), inSession(actions, condition));

  async function decidedBy(name: string): Promise<SQL | undefined> {
    const byThem = eq(decisions.reviewerId, await idOf(name));
    // A cross join makes SQLite begin with the decisions, whose own index has the reviewer.
    const found = await db
      .select({ sessionId: actions.sessionId, seq: actions.seq })
      .from(decisions)
      .crossJoin(actions)
      .where(and(byThem, eq(actions.id, decisions.actionId)))
      .limit(FEW_MATCHES + 1);
    const decided = exists(
      db
        .select(one)
        .from(decisions)
        .where(and(eq(decisions.actionId, actions.id), byThem)),
    );
    return found.length > FEW_MATCHES ? exists(inSession(actions, decided)) : among(found, inSession(actions, decided));
  }

  const byActions = and(
    reviewer === undefined ? undefined : await decidedBy(reviewer),
    tool === undefined ? undefined : await withAction(eq(actions.tool, tool)),
    outcome === 'stopped'
      ? among(await newest(stops, eq(stops.workspaceId, workspaceId)), inSession(stops))
      : outcome && (await withAction(eq(actions.state, outcome))),
  );
  return and(
    // Wrapping the workspace keeps the planner on the sessions' ids.
    eq(narrowed ? sql`${sessions.workspaceId} || ''` : sql`${sessions.workspaceId}`, workspaceId),
    byActions,
    cursor === undefined ? undefined : lt(sessions.seq, cursor),
    ticket === undefined
      ? undefined
      : eq(sessions.ticketKey, (await findTicketHead(reader, workspaceId, ticket))?.key ?? ticket),
    agent === undefined ? undefined : eq(sessions.actorId, await idOf(agent)),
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
