import type { SearchKind } from '@/lib/kernel/search';
import type { Kit } from './kit';

// All of this is made from the other tables, and is made anew if it is emptied.
export function searchTables({ table, primaryKey, text, integer }: Kit) {
  /** What each ticket, action, session and key can be found by. Each engine has its own index over `terms`. */
  const searchEntries = table(
    'search_entries',
    {
      workspaceId: text('workspace_id').notNull(),
      kind: text<SearchKind>('kind').notNull(),
      /** The `seq` of the row that it stands for. */
      seq: integer('seq').notNull(),
      /** Folded letters and digits, with one space between two terms. */
      terms: text('terms').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.kind, t.seq] })],
  );

  /** The last event of each workspace that the entries take account of. */
  const searchPositions = table('search_positions', {
    workspaceId: text('workspace_id').primaryKey(),
    seq: integer('seq').notNull(),
  });

  return { searchEntries, searchPositions };
}
