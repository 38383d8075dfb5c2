import { and, asc, count, eq, gt, inArray, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { fixed } from '@/db/query';
import { lookup } from '@/lib/access/verb';
import { readWorkspace } from '@/lib/access/workspaces';
import { ok } from '@/lib/kernel/problem';
import { readHead } from '@/lib/log/read';

/** The figures that an operator would set an alert on. */
export interface Vitals {
  events: number;
  pending: number;
  oldestPendingSeconds: number;
  applying: number;
  unknown: number;
  stops: number;
  halts: number;
  failingWebhooks: number;
}

export const getVitals = lookup({
  name: 'vitals.read',
  needs: 'oversee',
  input: z.strictObject({}),
  async run({ store: { reader }, workspaceId, now }) {
    const { db, t } = reader;
    const { actions, stops, webhooks } = t;
    const own = eq(actions.workspaceId, workspaceId);
    const states = await db
      .select({ state: actions.state, count: count() })
      .from(actions)
      .where(and(own, inArray(actions.state, ['pending', 'applying', 'unknown'])))
      .groupBy(actions.state);
    const inState = (state: string): number => states.find((row) => row.state === state)?.count ?? 0;
    const [oldest] = await db
      .select({ at: actions.createdAt })
      .from(actions)
      .where(and(own, eq(actions.state, 'pending')))
      .orderBy(asc(actions.seq))
      .limit(fixed(1));
    const [open] = await db
      .select({ count: count() })
      .from(stops)
      .where(and(eq(stops.workspaceId, workspaceId), isNull(stops.resolution)));
    const [failing] = await db.select({ count: count() }).from(webhooks).where(gt(webhooks.failures, 0));
    return ok<Vitals>({
      events: (await readHead(reader, workspaceId)).seq,
      pending: inState('pending'),
      oldestPendingSeconds: oldest ? Math.round((now() - oldest.at) / 1000) : 0,
      applying: inState('applying'),
      unknown: inState('unknown'),
      stops: open?.count ?? 0,
      halts: (await readWorkspace(reader, workspaceId)).halts.length,
      failingWebhooks: failing?.count ?? 0,
    });
  },
});
