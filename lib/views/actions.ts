import { and, desc, eq, lt } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { readDecisions } from '@/lib/harness/cards';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { ACTION_STATES } from '@/lib/kernel/records';

/** Newest first, each with its latest decision. */
export const browseActions = lookup({
  name: 'actions.browse',
  needs: 'audit',
  input: z.strictObject({ state: z.enum(ACTION_STATES).optional(), ...pageFields }),
  async run({ store: { reader }, workspaceId }, { state, limit, cursor }) {
    const { actions } = reader.t;
    const rows = await reader.db
      .select()
      .from(actions)
      .where(
        and(
          eq(actions.workspaceId, workspaceId),
          state && eq(actions.state, state),
          cursor === undefined ? undefined : lt(actions.seq, cursor),
        ),
      )
      .orderBy(desc(actions.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, ({ seq }) => seq);
    return ok({
      items: await Promise.all(
        items.map(async (action) => ({ ...action, decision: (await readDecisions(reader, action)).at(-1) })),
      ),
      nextCursor,
    });
  },
});
