import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, gt, inArray, lte, sql, type SQL, type SQLWrapper } from 'drizzle-orm';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Tables } from '@/db/schema';
import type { Connection, Db, Transaction } from '@/db/store';
import { openStopsIn } from '@/lib/harness/stops';
import { DEFAULT_WORKSPACE, type Core } from '@/lib/kernel/context';
import type { ActionState, Card } from '@/lib/kernel/records';
import { repeat } from '@/lib/kernel/repeat';
import { readHead } from '@/lib/log/read';
import { itemOfAction, itemOfStop, TAB_OF_STATE, tabOf, type Item } from './items';
import { adjustTallies } from './tallies';

// Keeps the inbox's index in step with the log, so that making a request and deciding it do no work for it.

/** One step holds the workspace's lock, so it is kept short. */
const STEP_EVENTS = 500;
/** A page that finds a long way to go shows what there is, and hears of the rest through its pulse. */
const STEPS_FOR_A_READER = 4;
const FOLLOW_EVERY_MS = 500;
const FAILURE = 'the inbox could not follow the log';

function inStep({ events }: Tables): SQL | undefined {
  return and(
    eq(events.workspaceId, param('workspaceId')),
    gt(events.seq, param('after')),
    lte(events.seq, param('until')),
  );
}

type Ids = (db: Db, t: Tables) => SQLWrapper;

const actionsInStep: Ids = (db, t) => db.select({ id: t.events.actionId }).from(t.events).where(inStep(t));

function inSession(name: 'actions' | 'stops'): Ids {
  return (db, t) =>
    db
      .select({ id: t[name].id })
      .from(t[name])
      .where(eq(t[name].sessionId, param('sessionId')));
}

function remover(ids: Ids): (tx: Connection, parameters: Record<string, unknown>) => Promise<Item[]> {
  return prepared((db, t) =>
    db
      .delete(t.inboxItems)
      .where(inArray(t.inboxItems.id, ids(db, t)))
      .returning(),
  );
}

const removeActionsInStep = remover(actionsInStep);
const removeStopsInSession = remover(inSession('stops'));
const removeLapsedInSession = prepared((db, t) =>
  db
    .delete(t.inboxItems)
    .where(and(inArray(t.inboxItems.id, inSession('actions')(db, t)), eq(t.inboxItems.tab, 'lapsed')))
    .returning(),
);
const insertItem = inserter('inboxItems');

const selectWaitingInStep = prepared((db, t) => {
  const { actions, sessions, cards } = t;
  return db
    .select({ action: actions, session: sessions.state, body: cards.body })
    .from(actions)
    .innerJoin(sessions, eq(sessions.id, actions.sessionId))
    .innerJoin(cards, and(eq(cards.actionId, actions.id), eq(cards.revision, actions.revision)))
    .where(
      and(
        inArray(actions.id, actionsInStep(db, t)),
        inArray(actions.state, Object.keys(TAB_OF_STATE) as ActionState[]),
      ),
    );
});
const selectSessionsInStep = prepared((db, t) =>
  db
    .selectDistinct({ sessionId: t.sessions.id, state: t.sessions.state, agent: t.sessions.actorName })
    .from(t.events)
    .innerJoin(t.sessions, eq(t.sessions.id, t.events.sessionId))
    .where(and(inStep(t), inArray(t.events.type, ['stop.opened', 'stop.cleared', 'session.closed']))),
);
const selectPosition = preparedOne((db, { inboxPositions }) =>
  db
    .select({ seq: inboxPositions.seq })
    .from(inboxPositions)
    .where(eq(inboxPositions.workspaceId, param('workspaceId'))),
);
const savePosition = prepared((db, { inboxPositions }) =>
  db
    .insert(inboxPositions)
    .values({ workspaceId: param('workspaceId'), seq: param('until') })
    .onConflictDoUpdate({ target: inboxPositions.workspaceId, set: { seq: sql`excluded.seq` } }),
);

async function readPosition(from: Connection, workspaceId: string): Promise<number> {
  return (await selectPosition(from, { workspaceId }))?.seq ?? 0;
}

/**
 * Indexes afresh whatever the next events touched, as it stands now. The position is read under the workspace's lock,
 * so any number of servers and pages can call this at once.
 */
async function step(tx: Transaction): Promise<number> {
  const { workspaceId } = tx;
  const after = await readPosition(tx, workspaceId);
  const until = Math.min((await readHead(tx, workspaceId)).seq, after + STEP_EVENTS);
  if (until <= after) return Infinity;
  const range = { workspaceId, after, until };

  const removed = [await removeActionsInStep(tx, range)];
  const added = (await selectWaitingInStep(tx, range)).flatMap(({ action, session, body }) => {
    const tab = tabOf(action, session);
    return tab ? itemOfAction(action, JSON.parse(body) as Card, tab) : [];
  });
  for (const { sessionId, state, agent } of await selectSessionsInStep(tx, range)) {
    removed.push(await removeStopsInSession(tx, { sessionId }));
    if (state === 'closed') removed.push(await removeLapsedInSession(tx, { sessionId }));
    for (const stop of await openStopsIn(tx, sessionId)) added.push(itemOfStop(stop, agent));
  }
  for (const item of added) await insertItem(tx, item);
  await adjustTallies(tx, removed.flat(), added);
  await savePosition(tx, range);
  return until;
}

async function advance({ store }: Core, workspaceId: string, mayGoOn: () => boolean): Promise<void> {
  const head = await readHead(store.reader, workspaceId);
  for (let position = await readPosition(store.reader, workspaceId); position < head.seq && mayGoOn();) {
    position = await store.write(workspaceId, step);
    await nextTurn();
  }
}

/** Brings the index up to date for someone who is about to read it. Answers the last event that it has taken in. */
export async function catchUp(context: Core & { workspaceId: string }): Promise<number> {
  let steps = 0;
  // Every page shows the inbox's count, and pages have to open when the disk is full.
  await advance(context, context.workspaceId, () => steps++ < STEPS_FOR_A_READER).catch((err: unknown) =>
    context.logger.error({ err }, FAILURE),
  );
  return readPosition(context.store.reader, context.workspaceId);
}

/** Spares readers the wait after a large import. A lab workspace is small enough to leave to its reader. */
export function keepInboxCurrent(core: Core, signal: AbortSignal): Promise<void> {
  return repeat(core, signal, {
    everyMs: FOLLOW_EVERY_MS,
    failure: FAILURE,
    run: () => advance(core, DEFAULT_WORKSPACE, () => !signal.aborted),
  });
}
