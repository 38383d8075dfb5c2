import type { InboxTab } from '@/lib/kernel/inbox';
import type { Kit } from './kit';

// An index of the work that waits for people. It is derived from the log's tail, and nothing is decided by it.
export function inboxTables({ table, index, primaryKey, text, integer, time }: Kit) {
  /** What work is filtered by. Empty text stands for none, because the engines sort NULL differently. */
  const facets = () => ({
    workspaceId: text('workspace_id').notNull(),
    tab: text<InboxTab>('tab').notNull(),
    /** Its place in `INBOX_RISKS`. */
    risk: integer('risk').notNull(),
    agent: text('agent').notNull(),
    tool: text('tool').notNull(),
    category: text('category').notNull(),
    /** Why it stopped, or the state that it lapsed into. */
    reason: text('reason').notNull(),
  });

  const inboxItems = table(
    'inbox_items',
    {
      /** An action's id or a stop's. */
      id: text('id').primaryKey(),
      ...facets(),
      seq: integer('seq').notNull(),
      /** 0 for what does not expire. */
      dueAt: time('due_at').notNull(),
    },
    (t) => [
      index('inbox_order').on(t.workspaceId, t.tab, t.seq),
      ...(['risk', 'agent', 'tool', 'category', 'reason', 'dueAt'] as const).map((name) =>
        index(`inbox_by_${t[name].name}`).on(t.workspaceId, t.tab, t[name], t.seq),
      ),
    ],
  );

  /** How many items have each combination of facets. */
  const inboxTallies = table('inbox_tallies', { ...facets(), items: integer('items').notNull() }, (t) => [
    primaryKey({
      name: 'inbox_tallies_pk',
      columns: [t.workspaceId, t.tab, t.risk, t.agent, t.tool, t.category, t.reason],
    }),
  ]);

  /** The last event that the two tables above have taken in. */
  const inboxPositions = table('inbox_positions', {
    workspaceId: text('workspace_id').primaryKey(),
    seq: integer('seq').notNull(),
  });

  return { inboxItems, inboxTallies, inboxPositions };
}
