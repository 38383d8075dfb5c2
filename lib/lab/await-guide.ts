import { and, desc, eq, ne } from 'drizzle-orm';
import { fixed, param, prepared } from '@/db/query';
import { lookup } from '@/lib/access/verb';
import { followLog } from '@/lib/log/tail';
import { awaitChange } from '@/lib/views/live';
import { asLearner } from './seats';

const MAX_FOLLOWED = 5;

const selectUnwritten = prepared((db, { reviewGrants, actions }) =>
  db
    .select({ actionId: actions.id, workspaceId: actions.workspaceId })
    .from(reviewGrants)
    .innerJoin(actions, eq(actions.id, reviewGrants.actionId))
    .where(and(eq(reviewGrants.seatId, param('seatId')), ne(actions.state, 'done')))
    .orderBy(desc(reviewGrants.askedAt))
    .limit(fixed(MAX_FOLLOWED)),
);

/** Waits for the learner's own log, or for a card that they were given: that one changes in its owner's. */
export const awaitGuide = lookup({
  name: 'lab.await',
  needs: 'learn',
  input: awaitChange.input,
  run: asLearner(async (context, { seat }, input: { after: number }) => {
    const moved = new AbortController();
    const end = (): void => moved.abort();
    if (context.signal?.aborted) end();
    context.signal?.addEventListener('abort', end, { signal: moved.signal });
    const unfollow: (() => void)[] = [end];
    try {
      for (const { actionId, workspaceId } of await selectUnwritten(context.store.reader, { seatId: seat.id }))
        unfollow.push(await followLog({ ...context, workspaceId }, actionId, end));
      return await awaitChange({ ...context, signal: moved.signal }, input);
    } finally {
      for (const stop of unfollow) stop();
    }
  }),
});
