import { and, eq, exists, gt, inArray, or, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { catchUp } from '@/lib/inbox/follow';
import { isStopId } from '@/lib/inbox/items';
import { placeOf, placeSchema, readItems, summarise, type Choices, type Place } from '@/lib/inbox/query';
import { readCounts } from '@/lib/inbox/tallies';
import type { Context } from '@/lib/kernel/context';
import { inboxViewSchema, type InboxCounts } from '@/lib/kernel/inbox';
import { LIMITS } from '@/lib/kernel/limits';
import { pageFields } from '@/lib/kernel/page';
import { ok, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { readRows, type InboxRow } from './inbox-row';

/** How a view stood when the index had reached `seq`. */
export interface InboxStanding {
  seq: number;
  counts: InboxCounts;
  /** How many items the view's filters leave. */
  total: number;
  choices: Choices;
}

export interface InboxPage extends InboxStanding {
  rows: InboxRow[];
  /** Where the next page starts, if there is one. */
  next: Place | null;
}

export interface InboxNews extends InboxStanding {
  changed: InboxRow[];
  /** How many belong among the rows that the page holds, and are not there. */
  arrived: number;
}

/** Past this many, the exact number tells a reviewer nothing more. */
const COUNTED_ARRIVALS = 100;

export const countInbox = lookup({
  name: 'inbox.count',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const seq = await catchUp(context);
    return ok({ counts: await readCounts(context.store.reader, context.workspaceId), seq });
  },
});

async function readStanding(context: Context, view: z.output<typeof inboxViewSchema>): Promise<InboxStanding> {
  const seq = await catchUp(context);
  return {
    seq,
    counts: await readCounts(context.store.reader, context.workspaceId),
    ...(await summarise(context, view)),
  };
}

export const listInbox = lookup({
  name: 'inbox.list',
  needs: 'audit',
  input: z.strictObject({ view: inboxViewSchema, after: placeSchema.optional(), limit: pageFields.limit }),
  async run(context, { view, after, limit }): Promise<Result<InboxPage>> {
    const standing = await readStanding(context, view);
    const items = standing.total > 0 ? await readItems(context, view, { after, limit: limit + 1 }) : [];
    const last = items.length > limit ? items[limit - 1] : undefined;
    const ids = items.slice(0, limit).map(({ id }) => id);
    return ok({ ...standing, rows: await readRows(context, ids), next: last ? placeOf(last) : null });
  },
});

async function findChanged(context: Context, ids: string[], since: number): Promise<string[]> {
  const {
    db,
    t: { events, stops, actions, sessions },
  } = context.store.reader;
  const [stopIds, actionIds] = [ids.filter(isStopId), ids.filter((id) => !isStopId(id))];
  const loggedSince = (about: SQL): SQL =>
    exists(
      db
        .select({ seq: events.seq })
        .from(events)
        .where(and(about, gt(events.seq, since))),
    );
  const ofActions = await db
    .select({ id: actions.id })
    .from(actions)
    .innerJoin(sessions, eq(sessions.id, actions.sessionId))
    .where(
      and(
        inArray(actions.id, actionIds),
        or(
          loggedSince(eq(events.actionId, actions.id)),
          // Closing a session takes its lapsed requests out of the inbox, and logs nothing under their names.
          and(eq(sessions.state, 'closed'), loggedSince(eq(events.sessionId, sessions.id))),
        ),
      ),
    );
  const ofStops = await db
    .select({ id: stops.id })
    .from(stops)
    .where(and(inArray(stops.id, stopIds), loggedSince(eq(events.sessionId, stops.sessionId))));
  return [...ofActions, ...ofStops].map(({ id }) => id);
}

/** What has become of the rows that a page holds, since the event that it last heard of. */
export const checkInbox = lookup({
  name: 'inbox.check',
  needs: 'audit',
  input: z.strictObject({
    view: inboxViewSchema,
    since: z.int(),
    ids: z.array(idSchema).max(LIMITS.inboxRows),
    /** The last place that the page has read up to, unless it has the whole view. */
    through: placeSchema.optional(),
  }),
  async run(context, { view, since, ids, through }): Promise<Result<InboxNews>> {
    const standing = await readStanding(context, view);
    const held = new Set(ids);
    const limit = Math.ceil(held.size / COUNTED_ARRIVALS + 1) * COUNTED_ARRIVALS;
    const present = standing.total > 0 ? await readItems(context, view, { through, limit }) : [];
    return ok({
      ...standing,
      changed: await readRows(context, await findChanged(context, ids, since)),
      arrived: Math.min(present.filter(({ id }) => !held.has(id)).length, COUNTED_ARRIVALS),
    });
  },
});
