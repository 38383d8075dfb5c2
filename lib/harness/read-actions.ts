import { and, asc, eq, gt } from 'drizzle-orm';
import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { LIMITS } from '@/lib/kernel/limits';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { ACTION_STATES } from '@/lib/kernel/records';
import { can } from '@/lib/kernel/roles';
import { idSchema } from '@/lib/kernel/text';
import { readAction, rereadAction } from './actions';
import { upToDate } from './expire';
import { loadAction, type Action } from './present';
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

/** Oldest first. An agent sees only its own. A page of large actions ends early. */
export const listActions = lookup({
  name: 'actions.list',
  needs: 'read',
  input: z.strictObject({ state: z.enum(ACTION_STATES).optional(), ...pageFields }),
  async run(context, { state, limit, cursor = 0 }) {
    const { store, workspaceId, actor } = context;
    const { db, t } = store.reader;
    const rows = await db
      .select({ id: t.actions.id, seq: t.actions.seq })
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
    const items: Action[] = [];
    let [taken, chars] = [0, 0];
    for (const { id } of rows) {
      if (taken === limit || chars >= LIMITS.pageChars) break;
      taken++;
      const action = await upToDate(context, await rereadAction(store.reader, { id, workspaceId }));
      if (state && action.state !== state) continue;
      items.push(await loadAction(store.reader, action));
      chars += JSON.stringify(items.at(-1)).length;
    }
    return ok({ items, nextCursor: pageOf(rows, taken, (row) => row.seq).nextCursor });
  },
});
