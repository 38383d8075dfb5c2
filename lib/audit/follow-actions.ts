import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, eq, gt, isNull, lte, not, type SQL } from 'drizzle-orm';
import { fixed, param, prepared } from '@/db/query';
import type { Tables } from '@/db/schema';
import { echo } from '@/lib/kernel/parse';
import { actionRecordsWhere, type ActionRecord } from './action-records';
import { checkAction } from './check-action';
import type { Audit, Follower } from './follower';

const PAGE_ACTIONS = 25;
const NAMED_ORPHANS = 50;

function inStretch(actions: Tables['actions']): SQL {
  return and(gt(actions.seq, param('after')), lte(actions.seq, param('until'))) as SQL;
}

function isOwn(actions: Tables['actions']): SQL {
  return eq(actions.workspaceId, param('workspaceId'));
}

const selectNext = prepared((db, { actions }) =>
  db
    .select({ seq: actions.seq })
    .from(actions)
    .where(and(isOwn(actions), inStretch(actions)))
    .orderBy(asc(actions.seq))
    .limit(fixed(PAGE_ACTIONS)),
);
const readInside = actionRecordsWhere((actions) => and(isOwn(actions), inStretch(actions)));
const readOutside = actionRecordsWhere((actions) => and(isOwn(actions), not(inStretch(actions))));

/** Forged rows can share a `seq`, so a page is a stretch of the log, and can have any, so the last is all the rest. */
async function* readAll({ from, workspaceId }: Audit): AsyncGenerator<ActionRecord[]> {
  const all = { workspaceId, after: 0, until: Number.MAX_SAFE_INTEGER };
  for (let { after } = all; ; await nextTurn()) {
    const until = (await selectNext(from, { ...all, after })).at(-1)?.seq;
    if (until === undefined) break;
    yield await readInside(from, { workspaceId, after, until });
    after = until;
  }
  yield await readOutside(from, all);
}

/** Every action against its own events, and every request in the log against the table. */
export function followActions(audit: Audit): Follower {
  const { from, workspaceId, complain, progress } = audit;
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
      for await (const page of readAll(audit)) {
        for (const record of page) if (checkAction(record, complain).trail.requested) unmatched--;
        progress('actions', page.length);
      }
      if (unmatched !== 0) await nameMissing();
      await nameStrayDecisions();
    },
  };
}
