import { and, asc, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { LIMITS } from '@/lib/kernel/limits';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { ACTION_STATES } from '@/lib/kernel/records';
import { can } from '@/lib/kernel/roles';
import { idSchema } from '@/lib/kernel/text';
import { readAction } from './actions';
import { upToDate } from './expire';
import { loadAction } from './present';
import { waitForAction } from './wait';

export const getAction = lookup({
  name: 'action.get',
  needs: 'read',
  input: z.strictObject({ actionId: idSchema, wait: z.number().min(0).max(LIMITS.waitSeconds).default(0) }),
  async run(context, { actionId, wait }) {
    const { reader } = context.store;
    const found = await readAction(reader, context, actionId);
    if (!found.ok) return found;
    const action = await waitForAction(context, await upToDate(context, found.value), ['pending', 'applying'], wait);
    return ok(await loadAction(reader, action));
  },
});

/** Oldest first. An agent sees only its own. */
export const listActions = lookup({
  name: 'actions.list',
  needs: 'read',
  input: z.strictObject({ state: z.enum(ACTION_STATES).optional(), ...pageFields }),
  async run(context, { state, limit, cursor = 0 }) {
    const { store, workspaceId, actor } = context;
    const { db, t } = store.reader;
    const rows = await db
      .select()
      .from(t.actions)
      .where(
        and(
          eq(t.actions.workspaceId, workspaceId),
          state && eq(t.actions.state, state),
          can(actor, 'audit') ? undefined : eq(t.actions.actorId, actor.id),
          gt(t.actions.seq, cursor),
        ),
      )
      .orderBy(asc(t.actions.seq))
      .limit(limit + 1);
    const { items, nextCursor } = pageOf(rows, limit, (row) => row.seq);
    const current = (await Promise.all(items.map((action) => upToDate(context, action)))).filter(
      (action) => !state || action.state === state,
    );
    return ok({ items: await Promise.all(current.map((action) => loadAction(store.reader, action))), nextCursor });
  },
});
