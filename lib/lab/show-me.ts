import type { z } from 'zod';
import { command } from '@/lib/access/verb';
import { liftHalt } from '@/lib/harness/halt';
import { readWorkspace } from '@/lib/access/workspaces';
import type { TaskId } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import { note } from './notes';
import { readProgress } from './progress';
import { asLearner, contextOfLearner } from './seats';
import { solve } from './solve';
import { ofTask, refuseUnlessReady } from './steps';

const RESTS_ON: Partial<Record<TaskId, TaskId[]>> = {
  ticket: [],
  contract: ['ticket'],
  harness: [],
  run: ['ticket', 'contract', 'harness'],
  tamper: [],
};

/** Completes a task for the learner. It is marked as helped first, so that stopping half-way cannot hide that. */
export const showMe = command({
  name: 'lab.show_me',
  needs: 'learn',
  cost: { points: 150 },
  input: ofTask,
  run: asLearner(async (context, learner, { task }: z.output<typeof ofTask>) => {
    const { done, helped } = (await readProgress(context, learner)).tasks[task];
    if (done) return ok(undefined);
    const early = await refuseUnlessReady(context, learner, RESTS_ON[task]);
    if (early) return early;
    if (!helped) await note(context, { what: 'helped', task });
    const own = contextOfLearner(context, learner);
    // Only the learner can have halted this workspace, and no request moves until that is lifted.
    for (const { agent } of (await readWorkspace(context.store.reader, context.workspaceId)).halts)
      await liftHalt(own, { agent: agent?.name });
    return solve(own, learner, task);
  }),
});
