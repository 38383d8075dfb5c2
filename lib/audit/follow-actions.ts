import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, eq, gt, isNull } from 'drizzle-orm';
import { fixed, param, prepared } from '@/db/query';
import { echo } from '@/lib/kernel/parse';
import { checkAction, rawActionColumns } from './check-action';
import type { Audit, Follower } from './follower';

const PAGE_ACTIONS = 25;
const NAMED_ORPHANS = 50;

// Forged rows can share a `seq`, so the id breaks the tie.
const selectPage = prepared((db, t) =>
  db
    .select(rawActionColumns(t))
    .from(t.actions)
    .where(gt(t.actions.id, param('after')))
    .orderBy(asc(t.actions.id))
    .limit(fixed(PAGE_ACTIONS)),
);

/** Every action against its own events, and every request in the log against the table. */
export function followActions({ from, workspaceId, complain, progress }: Audit): Follower {
  let unmatched = 0;

  async function nameMissing(): Promise<void> {
    const {
      db,
      t: { events, actions },
    } = from;
    const missing = await db
      .select({ seq: events.seq, actionId: events.actionId })
      .from(events)
      .leftJoin(actions, and(eq(actions.id, events.actionId), eq(actions.workspaceId, events.workspaceId)))
      .where(and(eq(events.workspaceId, workspaceId), eq(events.type, 'action.requested'), isNull(actions.id)))
      .limit(NAMED_ORPHANS);
    for (const { seq, actionId } of missing)
      complain({ id: 'verify.actionMissing', seq, values: { action: echo(actionId), seq } });
  }

  async function nameStrayDecisions(): Promise<void> {
    const {
      db,
      t: { decisions, actions },
    } = from;
    const stray = await db
      .select({ action: decisions.actionId, reviewer: decisions.reviewerName, verdict: decisions.verdict })
      .from(decisions)
      .leftJoin(actions, eq(actions.id, decisions.actionId))
      .where(isNull(actions.id))
      .limit(NAMED_ORPHANS);
    for (const { action, reviewer, verdict } of stray)
      complain({
        id: 'verify.decisionForged',
        values: { action: echo(action), reviewer: echo(reviewer), verdict: echo(verdict) },
      });
  }

  return {
    name: 'actions',
    see({ type }) {
      if (type === 'action.requested') unmatched++;
    },
    async finish() {
      for (let after: string | undefined = ''; after !== undefined; await nextTurn()) {
        const page: Awaited<ReturnType<typeof selectPage>> = await selectPage(from, { after });
        const own = page.filter((action) => action.workspaceId === workspaceId);
        for (const action of own) if ((await checkAction(from, action, complain)).trail.requested) unmatched--;
        progress('actions', own.length);
        after = page.at(-1)?.id;
      }
      if (unmatched !== 0) await nameMissing();
      await nameStrayDecisions();
    },
  };
}
