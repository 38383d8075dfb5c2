import { and, eq } from 'drizzle-orm';
import type { Connection } from '@/db/store';
import { readCard } from '@/lib/harness/cards';
import { WITHOUT_EFFECT } from '@/lib/harness/transitions';
import { DEFAULT_WORKSPACE, type Core } from '@/lib/kernel/context';
import { repeat } from '@/lib/kernel/repeat';
import { INSTALL_SKILL } from '@/lib/kernel/skill';
import { DAY_MS } from '@/lib/kernel/time';
import { deleteVersions, listInstalled, listVersions } from '@/lib/skills/installed/store';
import { versionOfListing } from '@/lib/skills/installed/tool';

/** Until then, a request that was turned down or ran out of time can be read again and renewed. */
const KEEP_MS = 30 * DAY_MS;

/** The uploads that were never installed, and whose every request ended long ago. */
async function findAbandoned(from: Connection, now: number): Promise<string[]> {
  const stored = await listVersions(from);
  const needed = new Set<string | null>((await listInstalled(from, DEFAULT_WORKSPACE)).map(({ digest }) => digest));
  if (stored.every(({ digest }) => needed.has(digest))) return [];

  const { actions } = from.t;
  const requests = await from.db
    .select()
    .from(actions)
    .where(and(eq(actions.workspaceId, DEFAULT_WORKSPACE), eq(actions.tool, INSTALL_SKILL)));
  const ended = new Set<string | null>();
  for (const action of requests) {
    const { changes, erased } = await readCard(from, action);
    const isOver = WITHOUT_EFFECT.includes(action.state) && action.updatedAt + KEEP_MS <= now;
    for (const { before, after } of erased ? [] : changes) {
      needed.add(versionOfListing(before));
      (isOver ? ended : needed).add(versionOfListing(after));
    }
  }
  // An upload that has no request yet is still being tried.
  return stored.flatMap(({ digest }) => (ended.has(digest) && !needed.has(digest) ? digest : []));
}

/** Deletes their files. Each card keeps the paths and the digests. */
export async function discardSkills({ store, now }: Core): Promise<void> {
  if ((await findAbandoned(store.reader, now())).length === 0) return;
  await store.write(DEFAULT_WORKSPACE, async (tx) => deleteVersions(tx, await findAbandoned(tx, now())));
}

/** Looks when the server starts, and then once a day until the signal fires. */
export function keepDiscardingSkills(core: Core, signal: AbortSignal): Promise<void> {
  const failure = 'old uploads could not be deleted';
  return repeat(core, signal, { everyMs: DAY_MS, failure, run: () => discardSkills(core) });
}
