import type { Kit } from './kit';

export function policyTables({ table, index, primaryKey, text, integer, time, flag }: Kit) {
  /** What each action adds to a running total, for as long as it has had its effect or still may. */
  const charges = table(
    'charges',
    {
      actionId: text('action_id').notNull(),
      total: text('total').notNull(),
      workspaceId: text('workspace_id').notNull(),
      actorId: text('actor_id').notNull(),
      /** Millionths, which need 64 bits. */
      units: integer('units').notNull(),
      /** The action waits for a person, and has only set the amount aside. */
      waiting: flag('waiting').notNull(),
      countsUntil: time('counts_until').notNull(),
    },
    (t) => [
      primaryKey({ columns: [t.actionId, t.total] }),
      index('charges_window').on(t.workspaceId, t.total, t.actorId, t.countsUntil, t.waiting, t.units),
    ],
  );

  /** An agent has read untrusted content. The row is open until a person clears it. */
  const exposures = table(
    'exposures',
    {
      workspaceId: text('workspace_id').notNull(),
      seq: integer('seq').notNull(),
      actorId: text('actor_id').notNull(),
      actorName: text('actor_name').notNull(),
      /** The tool that it first read through. */
      tool: text('tool').notNull(),
      createdAt: time('created_at').notNull(),
      clearedSeq: integer('cleared_seq'),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.seq] }), index('exposures_actor').on(t.actorId, t.clearedSeq)],
  );

  return { charges, exposures };
}
