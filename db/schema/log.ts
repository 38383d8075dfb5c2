import { isNotNull } from 'drizzle-orm';
import type { Kit } from './kit';

export function logTables({ table, index, primaryKey, text, integer }: Kit) {
  /** `body` is the event's RFC 8785 form, which `hash` covers. The other columns repeat parts of it for look-up. */
  const events = table(
    'events',
    {
      workspaceId: text('workspace_id').notNull(),
      seq: integer('seq').notNull(),
      type: text('type').notNull(),
      sessionId: text('session_id'),
      actionId: text('action_id'),
      traceId: text('trace_id').notNull(),
      hash: text('hash').notNull(),
      body: text('body').notNull(),
    },
    (t) => [
      primaryKey({ columns: [t.workspaceId, t.seq] }),
      index('events_session').on(t.sessionId, t.seq).where(isNotNull(t.sessionId)),
      index('events_action').on(t.actionId, t.seq).where(isNotNull(t.actionId)),
      index('events_trace').on(t.traceId),
    ],
  );

  return { events };
}
