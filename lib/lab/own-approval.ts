import type { Context } from '@/lib/kernel/context';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { readProgress } from './progress';
import { findLearnerByWorkspace } from './seats';

/** The card's own button is the biggest on the screen. Pressing it when the card is a partner's should cost nothing. */
export async function refuseOwnApproval(context: Context, input: unknown): Promise<Refusal | undefined> {
  const { actionId, verdict } = (input ?? {}) as { actionId?: unknown; verdict?: unknown };
  const learner =
    verdict === 'approve' ? await findLearnerByWorkspace(context.store.reader, context.workspaceId) : undefined;
  const run = learner && (await readProgress(context, learner)).tasks.run;
  const isPartners = run?.checks.some(
    ({ id, status, saw }) => id === 'reviewed' && status === 'todo' && saw !== 'reviewYourself',
  );
  return isPartners && run?.actionId === actionId ? refuse('refused', 'lab.partnersToReview') : undefined;
}
