import type { Finding } from '@/lib/kernel/phrase';
import type { SkillFile } from '@/lib/kernel/skill';
import type { Kit } from './kit';

export function skillTables({ table, primaryKey, text, time, json }: Kit) {
  /** The Agent Skills that agents can read. A row changes only through an approved action. */
  const skills = table(
    'skills',
    {
      workspaceId: text('workspace_id').notNull(),
      foldedName: text('folded_name').notNull(),
      name: text('name').notNull(),
      digest: text('digest').notNull(),
      actionId: text('action_id').notNull(),
      installedAt: time('installed_at').notNull(),
    },
    (t) => [primaryKey({ columns: [t.workspaceId, t.foldedName] })],
  );

  /** Every version that was ever uploaded, approved or not, so that an old card can still be read. */
  const skillVersions = table('skill_versions', {
    digest: text('digest').primaryKey(),
    files: json<SkillFile[]>('files').notNull(),
    warnings: json<Finding[]>('warnings').notNull(),
  });

  /** The content of their files in base64, once for each digest. */
  const skillContents = table('skill_contents', {
    digest: text('digest').primaryKey(),
    content: text('content').notNull(),
  });

  return { skills, skillVersions, skillContents };
}
