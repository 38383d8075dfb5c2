import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, inArray, lt } from 'drizzle-orm';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Transaction } from '@/db/store';
import { DEFAULT_WORKSPACE, type Core } from '@/lib/kernel/context';
import { PERIODS, type Running } from '@/lib/kernel/insights';
import { repeat } from '@/lib/kernel/repeat';
import { DAY_MS, HOUR_MS } from '@/lib/kernel/time';
import { readHead } from '@/lib/log/read';
import { countStretch } from './count';
import { addTo, type Sheet } from './sheet';

/** So many events are counted at once, between which other requests get their turn. */
const STRETCH_EVENTS = 1_000;
const COUNT_EVERY_MS = 30_000;
const KEPT_MS = (Math.max(...Object.values(PERIODS)) + 2) * DAY_MS;

const selectPosition = preparedOne((db, { tallyPositions }) =>
  db
    .select()
    .from(tallyPositions)
    .where(eq(tallyPositions.workspaceId, param('workspaceId'))),
);
const takeTally = preparedOne((db, { tallies }) =>
  db
    .delete(tallies)
    .where(
      and(
        ...(['workspaceId', 'spanMs', 'start', 'facet', 'subject'] as const).map((name) =>
          eq(tallies[name], param(name)),
        ),
      ),
    )
    .returning(),
);
const takeHour = preparedOne((db, { queueHours }) =>
  db
    .delete(queueHours)
    .where(and(eq(queueHours.workspaceId, param('workspaceId')), eq(queueHours.start, param('start'))))
    .returning(),
);
const deleteOld = prepared((db, { tallies }) =>
  db
    .delete(tallies)
    .where(
      and(
        eq(tallies.workspaceId, param('workspaceId')),
        inArray(tallies.spanMs, [HOUR_MS, DAY_MS]),
        lt(tallies.start, param('oldest')),
      ),
    ),
);
const insertTally = inserter('tallies');
const insertHour = inserter('queueHours');

async function storeSheet(tx: Transaction, { workspaceId, tallies, hours }: Sheet, oldest: number): Promise<void> {
  await deleteOld(tx, { workspaceId, oldest });
  for (const tally of tallies.values()) {
    if (tally.start < oldest) continue;
    const before = await takeTally(tx, tally);
    await insertTally(tx, before ? addTo(before, tally) : tally);
  }
  for (const hour of hours.values()) {
    const before = await takeHour(tx, hour);
    for (const column of ['approved', 'rejected', 'asked'] as const) hour[column] += before?.[column] ?? 0;
    await insertHour(tx, { ...hour, peak: Math.max(hour.peak, before?.peak ?? 0) });
  }
}

/**
 * Counts the next stretch of the log, and answers how many events are left. The counting is done outside the lock, and is
 * stored only if the position has not moved, so any number of nodes and pages can call this and nothing counts twice.
 */
export async function countOn({ store, now }: Core, workspaceId: string): Promise<number> {
  const position = await selectPosition(store.reader, { workspaceId });
  const head = await readHead(store.reader, workspaceId);
  const after = position?.seq ?? 0;
  if (after >= head.seq) return 0;
  const seq = Math.min(after + STRETCH_EVENTS, head.seq);
  const running: Running = position?.running ?? { waiting: 0, reviewers: {} };
  const sheet = await countStretch(store.reader, { workspaceId, after, until: seq }, running);
  return store.write(workspaceId, async (tx) => {
    const stored = (await selectPosition(tx, { workspaceId }))?.seq ?? 0;
    if (stored !== after) return Math.max(head.seq - stored, 0);
    await storeSheet(tx, sheet, now() - KEPT_MS);
    const { tallyPositions } = tx.t;
    await tx.db
      .insert(tallyPositions)
      .values({ workspaceId, seq, running })
      .onConflictDoUpdate({ target: tallyPositions.workspaceId, set: { seq, running } });
    return head.seq - seq;
  });
}

/** A lab's workspaces have no insights, so only the main one is followed. */
export async function countAll(core: Core, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted && (await countOn(core, DEFAULT_WORKSPACE)) > 0) await nextTurn();
}

/** Keeps the tallies near the log's head until the signal fires. The page counts what is left when it is opened. */
export function keepCounting(core: Core, signal: AbortSignal): Promise<void> {
  return repeat(core, signal, {
    everyMs: COUNT_EVERY_MS,
    failure: 'the tallies could not be kept',
    run: () => countAll(core, signal),
  });
}
