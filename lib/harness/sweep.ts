import { asc, lte } from 'drizzle-orm';
import { fixed, param, prepared } from '@/db/query';
import { contextFor } from '@/lib/access/context';
import { HARNESS, type Core } from '@/lib/kernel/context';
import { repeat } from '@/lib/kernel/repeat';
import { clearOldDrafts } from '@/lib/sandbox/sandbox';
import { upToDate } from './expire';
import { recoverIntent } from './recover';

const SWEEP_EVERY_MS = 500;
const BATCH_ACTIONS = 500;

const selectDue = prepared((db, { actions }) =>
  db
    .select()
    .from(actions)
    .where(lte(actions.dueAt, param('now')))
    .orderBy(asc(actions.dueAt))
    .limit(fixed(BATCH_ACTIONS)),
);

/** Expires the cards that are out of time, and recovers the intents whose leases have lapsed, in every workspace. */
export async function sweep(core: Core): Promise<void> {
  for (let lastId: string | undefined; ;) {
    const due = await selectDue(core.store.reader, { now: core.now() });
    const results = await Promise.allSettled(
      due.map((action) =>
        (action.state === 'applying' ? recoverIntent : upToDate)(contextFor(core, HARNESS, action.workspaceId), action),
      ),
    );
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
    // Intents that another node still owns stay due, and may fill a batch.
    if (due.length < BATCH_ACTIONS || due.at(-1)?.id === lastId) return clearOldDrafts(core.dataDir, core.now());
    lastId = due.at(-1)?.id;
  }
}

/** Sweeps until the signal fires, and resolves when the last sweep has ended. */
export function keepSweeping(core: Core, signal: AbortSignal): Promise<void> {
  return repeat(core, signal, { everyMs: SWEEP_EVERY_MS, failure: 'a sweep failed', run: () => sweep(core) });
}
