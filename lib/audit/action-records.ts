import { and, eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import { prepared } from '@/db/query';
import type { Row, Tables } from '@/db/schema';
import type { Connection } from '@/db/store';
import type { ActionRow } from '@/lib/harness/actions';
import type { Decision } from '@/lib/harness/cards';
import type { LogEvent } from '@/lib/log/events';
import { parseEvent } from '@/lib/log/read';

/** An action's row with its JSON left as text, since a changed row need not parse. */
export type RawAction = Omit<ActionRow, 'result' | 'cause'> & { result: string | null };

/** All that is stored about one action, each list oldest first. */
export interface ActionRecord {
  action: RawAction;
  events: LogEvent[];
  cards: Row<'cards'>[];
  decisions: Decision[];
  /** The session that its idempotency key leads to. */
  keySessionId?: string;
}

/** Makes a reader of the actions that meet a condition. It takes five queries, however many there are. */
export function actionRecordsWhere(
  where: (actions: Tables['actions']) => SQL | undefined,
): (from: Connection, parameters: Record<string, unknown>) => Promise<ActionRecord[]> {
  const selectActions = prepared((db, { actions }) => {
    const { cause: _, result, ...columns } = getTableColumns(actions);
    return db
      .select({ ...columns, result: sql<string | null>`${result}` })
      .from(actions)
      .where(where(actions));
  });
  const selectEvents = prepared((db, { actions, events }) =>
    db
      .select({ actionId: actions.id, seq: events.seq, body: events.body, hash: events.hash })
      .from(actions)
      .innerJoin(events, eq(events.actionId, actions.id))
      .where(where(actions)),
  );
  const selectCards = prepared((db, { actions, cards }) =>
    db
      .select(getTableColumns(cards))
      .from(actions)
      .innerJoin(cards, eq(cards.actionId, actions.id))
      .where(where(actions)),
  );
  const selectDecisions = prepared((db, { actions, decisions }) =>
    db
      .select(getTableColumns(decisions))
      .from(actions)
      .innerJoin(decisions, eq(decisions.actionId, actions.id))
      .where(where(actions)),
  );
  const selectKeys = prepared((db, { actions, idempotencyKeys: keys }) =>
    db
      .select({ actionId: actions.id, sessionId: keys.sessionId })
      .from(actions)
      .innerJoin(
        keys,
        and(
          eq(keys.workspaceId, actions.workspaceId),
          eq(keys.key, actions.idempotencyKey),
          eq(keys.actorId, actions.actorId),
        ),
      )
      .where(where(actions)),
  );

  return async (from, parameters) => {
    const records = new Map<string, ActionRecord>();
    for (const action of await selectActions(from, parameters))
      records.set(action.id, { action, events: [], cards: [], decisions: [] });
    // Sorted here, since the database would copy each body once more to do it.
    for (const stored of (await selectEvents(from, parameters)).sort((a, b) => a.seq - b.seq))
      records.get(stored.actionId)?.events.push(parseEvent(stored));
    for (const card of (await selectCards(from, parameters)).sort((a, b) => a.revision - b.revision))
      records.get(card.actionId)?.cards.push(card);
    for (const decision of (await selectDecisions(from, parameters)).sort((a, b) => a.seq - b.seq))
      records.get(decision.actionId)?.decisions.push(decision);
    for (const { actionId, sessionId } of await selectKeys(from, parameters)) {
      const record = records.get(actionId);
      if (record) record.keySessionId = sessionId;
    }
    return [...records.values()];
  };
}
