import { and, asc, eq, inArray, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';

/** Those who can be halted by name: agents, and the programs that bring tickets in and run them. */
export const listAgentNames = lookup({
  name: 'agents.names',
  needs: 'audit',
  input: z.strictObject({}),
  async run({ store, workspaceId }) {
    const {
      db,
      t: { actors },
    } = store.reader;
    const rows = await db
      .select({ name: actors.name })
      .from(actors)
      .where(
        and(eq(actors.workspaceId, workspaceId), inArray(actors.role, ['agent', 'intake']), isNull(actors.removedAt)),
      )
      .orderBy(asc(actors.foldedName));
    return ok(rows.map(({ name }) => name));
  },
});
