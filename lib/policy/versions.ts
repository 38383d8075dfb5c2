import { and, desc, eq, inArray, lt } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok, refuse } from '@/lib/kernel/problem';

/** Newest first. */
export const listPolicyVersions = lookup({
  name: 'policy.versions',
  needs: 'audit',
  input: z.strictObject(pageFields),
  async run({ store, workspaceId }, { limit, cursor }) {
    const { db, t } = store.reader;
    const { version, authorName, createdAt, kind } = t.settings;
    const rows = await db
      .select({ version, authorName, createdAt })
      .from(t.settings)
      .where(and(eq(t.settings.workspaceId, workspaceId), eq(kind, 'policy'), cursor ? lt(version, cursor) : undefined))
      .orderBy(desc(version))
      .limit(limit + 1);
    return ok(pageOf(rows, limit, (row) => row.version));
  },
});

/** One version as it was saved, with the text of the one before it. */
export const getPolicyVersion = lookup({
  name: 'policy.version',
  needs: 'audit',
  input: z.strictObject({ version: z.int() }),
  async run({ store, workspaceId }, { version }) {
    const { db, t } = store.reader;
    const { settings } = t;
    const isPolicy = and(eq(settings.workspaceId, workspaceId), eq(settings.kind, 'policy'));
    const rows = await db
      .select()
      .from(settings)
      .where(and(isPolicy, inArray(settings.version, [version, version - 1])));
    const [found, previous] = [version, version - 1].map((wanted) => rows.find((row) => row.version === wanted));
    if (!found) return refuse('not_found', 'policy.noSuchVersion', { version });
    return ok({ yaml: found.body, previous: previous?.body });
  },
});
