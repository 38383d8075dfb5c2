import { and, asc, eq, gt, sql } from 'drizzle-orm';
import { z } from 'zod';
import { findActorByName } from '@/lib/access/actors';
import { lookup } from '@/lib/access/verb';
import { readAction, type ActionRow } from '@/lib/harness/actions';
import { ok, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import type { LogEvent } from '@/lib/log/events';
import { parseEvent, readHead } from '@/lib/log/read';

/** The log has no index by actor, so only this much of its end is searched. */
const SEARCHED_EVENTS = 20_000;
const SHOWN_EVENTS = 6;

export interface Arrival {
  events: LogEvent[];
  /** The first action among them, as it stands now. */
  action?: Pick<ActionRow, 'id' | 'state' | 'tool'>;
}

/** The first things that an agent did after a place in the log. */
export const getArrival = lookup({
  name: 'agent.arrival',
  needs: 'audit',
  input: z.strictObject({ agent: idSchema, after: z.int().min(0) }),
  async run(context, { agent, after }): Promise<Result<Arrival>> {
    const { store, workspaceId } = context;
    const { db, t } = store.reader;
    const actor = await findActorByName(store.reader, workspaceId, agent);
    if (!actor) return ok({ events: [] });
    const head = await readHead(store.reader, workspaceId);
    const rows = await db
      .select()
      .from(t.events)
      .where(
        and(
          eq(t.events.workspaceId, workspaceId),
          gt(t.events.seq, Math.max(after, head.seq - SEARCHED_EVENTS)),
          sql`${t.events.body} like ${`%"actorId":"${actor.id}"%`}`,
        ),
      )
      .orderBy(asc(t.events.seq))
      .limit(SHOWN_EVENTS);
    const events = rows.map(parseEvent);
    const actionId = events.find((event) => event.actionId)?.actionId;
    const action = actionId === undefined ? undefined : await readAction(store.reader, context, actionId);
    return ok({ events, action: action?.ok ? action.value : undefined });
  },
});
