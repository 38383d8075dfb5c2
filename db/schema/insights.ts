import type { Examples, Facet, Running } from '@/lib/kernel/insights';
import type { Kit } from './kit';

// All of this is worked out from the log and the cards, and nothing is decided by it.
export function insightTables({ table, primaryKey, text, integer, time, json }: Kit) {
  const counter = (name: string) => integer(name).notNull();

  /** Kept by the day so that a long period is few rows, and by the hour so that it can start at anyone's midnight. */
  const tallies = table(
    'tallies',
    {
      workspaceId: text('workspace_id').notNull(),
      spanMs: integer('span_ms').notNull(),
      start: time('start').notNull(),
      facet: text<Facet>('facet').notNull(),
      subject: text('subject').notNull(),
      total: counter('total'),
      rejected: counter('rejected'),
      asked: counter('asked'),
      /** Approvals of a card that a person had changed. */
      edited: counter('edited'),
      quick: counter('quick'),
      /** Quick approvals of a card with a warning. */
      unheeded: counter('unheeded'),
      examples: json<Examples>('examples').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.spanMs, t.start, t.facet, t.subject] })],
  );

  /** Each hour in which the queue moved. */
  const queueHours = table(
    'queue_hours',
    {
      workspaceId: text('workspace_id').notNull(),
      start: time('start').notNull(),
      /** The most cards that waited at once, and how many did at its end. */
      peak: counter('peak'),
      waiting: counter('waiting'),
      approved: counter('approved'),
      rejected: counter('rejected'),
      asked: counter('asked'),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.start] })],
  );

  /** The last event that has been counted. */
  const tallyPositions = table('tally_positions', {
    workspaceId: text('workspace_id').primaryKey(),
    seq: integer('seq').notNull(),
    running: json<Running>('running').notNull(),
  });

  return { tallies, queueHours, tallyPositions };
}
