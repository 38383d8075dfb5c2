import type { Role } from '@/lib/kernel/roles';
import type { Kit } from './kit';

export function accessTables({ table, index, uniqueIndex, text, time }: Kit) {
  const actors = table(
    'actors',
    {
      id: text('id').primaryKey(),
      workspaceId: text('workspace_id').notNull(),
      name: text('name').notNull(),
      foldedName: text('folded_name').notNull(),
      role: text<Role>('role').notNull(),
      /** The sign-in account, for a person who uses the browser. */
      userId: text('user_id'),
      createdAt: time('created_at').notNull(),
      removedAt: time('removed_at'),
    },
    (t) => [uniqueIndex('actors_name').on(t.workspaceId, t.foldedName), uniqueIndex('actors_user').on(t.userId)],
  );

  const tokens = table(
    'tokens',
    {
      id: text('id').primaryKey(),
      digest: text('digest').notNull(),
      actorId: text('actor_id')
        .notNull()
        .references(() => actors.id),
      /** The token's last characters, by which its holder can tell it from others. */
      hint: text('hint').notNull(),
      createdAt: time('created_at').notNull(),
      revokedAt: time('revoked_at'),
    },
    (t) => [uniqueIndex('tokens_digest').on(t.digest), index('tokens_actor').on(t.actorId)],
  );

  /** Links that work once: for the first admin, for an invited person, and for a new password. */
  const links = table(
    'links',
    {
      id: text('id').primaryKey(),
      digest: text('digest').notNull(),
      workspaceId: text('workspace_id').notNull(),
      kind: text<'setup' | 'invitation' | 'password_reset'>('kind').notNull(),
      role: text<Role>('role').notNull(),
      /** Whose password it resets, or who joined by it. */
      actorId: text('actor_id'),
      createdById: text('created_by_id').notNull(),
      createdAt: time('created_at').notNull(),
      expiresAt: time('expires_at').notNull(),
      /** When it was used or revoked. */
      endedAt: time('ended_at'),
    },
    (t) => [uniqueIndex('links_digest').on(t.digest)],
  );

  return { actors, tokens, links };
}
