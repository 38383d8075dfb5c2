import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, inArray } from 'drizzle-orm';
import { readSetting, readWorkspace } from '@/lib/access/workspaces';
import { chargesFromCards, totalsOf } from '@/lib/harness/recount';
import type { Context } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import { compileStored } from '@/lib/policy/policy';
import type { Audit, Follower } from './follower';

/** Whatever has been spent within a running total's window is still counted, in full. */
export function followCharges(context: Context, { from, workspaceId, complain }: Audit): Follower {
  const { db, t } = from;
  let loggedPolicy: string | undefined;
  return {
    name: 'totals',
    see({ type, data }) {
      if (type === 'policy.applied') loggedPolicy = data.digest;
    },
    async finish() {
      const { body, version } = await readSetting(from, await readWorkspace(from, workspaceId), 'policy');
      // A policy that is not the logged one is a flaw of its own.
      if (sha256(body) !== loggedPolicy) return;
      for (const covered of totalsOf(await compileStored(body, version, context, from))) {
        for await (const due of chargesFromCards(from, context, covered, 'createdAt')) {
          const ids = due.map(({ actionId }) => actionId);
          const rows = await db
            .select()
            .from(t.charges)
            .where(and(inArray(t.charges.actionId, ids), eq(t.charges.total, covered[1].name)));
          const stored = new Map(rows.map((row) => [row.actionId, row]));
          for (const { actionId, actorId, total, units, countsUntil } of due) {
            const row = stored.get(actionId);
            if (row?.units !== units || row.actorId !== actorId || row.countsUntil < countsUntil)
              complain({ id: 'verify.chargeDiffers', actionId, values: { action: actionId, total: echo(total) } });
          }
          await nextTurn();
        }
      }
    },
  };
}
