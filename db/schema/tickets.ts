import { sql } from 'drizzle-orm';
import type { Risk, Source } from '@/lib/kernel/ticket';
import type { Kit } from './kit';

export function ticketTables({ table, index, uniqueIndex, primaryKey, text, integer, time, flag, json }: Kit) {
  const tickets = table(
    'tickets',
    {
      workspaceId: text('workspace_id').notNull(),
      foldedKey: text('folded_key').notNull(),
      key: text('key').notNull(),
      version: integer('version').notNull(),
      /** The log event that created it, which gives tickets their order. */
      seq: integer('seq').notNull(),
      /** A removed sample or an erased ticket keeps its rows, because the record refers to them. */
      kind: text<'own' | 'sample' | 'removed'>('kind').notNull(),
    },
    (t) => [
      primaryKey({ columns: [t.workspaceId, t.foldedKey] }),
      uniqueIndex('tickets_order').on(t.workspaceId, t.seq),
      index('tickets_kind').on(t.workspaceId, t.kind),
      index('tickets_changed')
        .on(t.workspaceId, t.version)
        .where(sql`${t.version} > 1`),
    ],
  );

  const ticketVersions = table(
    'ticket_versions',
    {
      workspaceId: text('workspace_id').notNull(),
      key: text('key').notNull(),
      version: integer('version').notNull(),
      title: text('title'),
      description: text('description').notNull(),
      risk: text<Risk>('risk'),
      source: text<Source>('source'),
      /** The highest risk of any earlier version, where this version's is lower. */
      loweredFrom: text<Risk>('lowered_from'),
      digest: text('digest').notNull(),
      authorName: text('author_name').notNull(),
      createdAt: time('created_at').notNull(),
      /** The title and the description are gone, and the digest stays. */
      erasedAt: time('erased_at'),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.key, t.version] })],
  );

  /** A header that tickets were imported under. Importing a file of the same name and columns again finds the same one. */
  const ticketFiles = table(
    'ticket_files',
    {
      workspaceId: text('workspace_id').notNull(),
      id: text('id').notNull(),
      name: text('name').notNull(),
      names: json<string[]>('names').notNull(),
      /** Whether one of the columns holds the tickets' keys. */
      keyed: flag('keyed').notNull(),
      createdAt: time('created_at').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.id] })],
  );

  /** The row that a ticket was last imported from. It is ticket text, and belongs to no version. */
  const ticketRows = table(
    'ticket_rows',
    {
      workspaceId: text('workspace_id').notNull(),
      key: text('key').notNull(),
      fileId: text('file_id').notNull(),
      cells: json<string[]>('cells').notNull(),
      digest: text('digest').notNull(),
      /** The log event that holds the digest. */
      seq: integer('seq').notNull(),
    },
    (t) => [
      primaryKey({ columns: [t.workspaceId, t.key] }),
      index('ticket_rows_file').on(t.workspaceId, t.fileId, t.key),
    ],
  );

  return { tickets, ticketVersions, ticketFiles, ticketRows };
}
