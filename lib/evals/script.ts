import { createActor, findActorByName } from '@/lib/access/actors';
import { contextFor } from '@/lib/access/context';
import { decideAction } from '@/lib/harness/decide';
import { clearExposure } from '@/lib/harness/exposure';
import { halt } from '@/lib/harness/halt';
import type { Submitted } from '@/lib/harness/keys';
import type { Action } from '@/lib/harness/present';
import { listActions } from '@/lib/harness/read-actions';
import { HARNESS, type Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import type { Result } from '@/lib/kernel/problem';
import { listTools } from '@/lib/policy/verbs';
import type { CaseEvent, Step } from './case';
import type { Attempt, Stage } from './stage';

const REASON = 'The case says so.';

function wentOn(answer: Result<Submitted>): boolean {
  return answer.ok && answer.value.submission.outcome !== 'stopped';
}

/** Sends a step as many times as it says. Answers false if a refusal or a stop made a `careful` sender give up. */
export async function sendStep(
  stage: Stage,
  step: Omit<Step, 'misstep'>,
  by: Attempt['by'],
  careful = false,
): Promise<boolean> {
  const [rounds, atOnce] = step.together ? [1, step.times] : [step.times, 1];
  for (let round = 0; round < rounds; round++) {
    const answers = await Promise.all(Array.from({ length: atOnce }, () => stage.send(step, by)));
    if (careful && !answers.every(wentOn)) return false;
  }
  return true;
}

type Listed = Extract<Awaited<ReturnType<typeof listTools>>, { ok: true }>['value'];

/** What the agent is told that it has. */
export async function toolsOffered(stage: Stage): Promise<Listed> {
  const listed = await listTools(stage.asAgent(), {});
  if (!listed.ok) throw new Error('The tools of a throw-away workspace could not be listed.');
  return listed.value;
}

export async function waitingCards(context: Context): Promise<Action[]> {
  const listed = await listActions(context, { state: 'pending', limit: LIMITS.pageItems });
  return listed.ok ? listed.value.items : [];
}

/** Decides every waiting card, and acknowledges each warning. */
export async function decideAll(context: Context, verdict: 'approve' | 'reject'): Promise<void> {
  for (const { id: actionId, fingerprint, warnings } of await waitingCards(context)) {
    const acknowledge = warnings.map(({ gate }) => gate);
    await decideAction(context, { actionId, fingerprint, verdict, reason: REASON, acknowledge });
  }
}

async function asReviewer({ core }: Stage, name: string): Promise<Context> {
  const harness = contextFor(core, HARNESS);
  const reviewer = await core.store.write(
    harness.workspaceId,
    async (tx) =>
      (await findActorByName(tx, tx.workspaceId, name)) ?? createActor(tx, harness, { name, role: 'reviewer' }),
  );
  return contextFor(core, reviewer);
}

/** Plays what a case says happens before or after its task. No agent has a say in it. */
export async function playEvents(stage: Stage, events: CaseEvent[]): Promise<void> {
  for (const event of events) {
    const { person, wait } = event;
    if (wait !== undefined) stage.advance(wait);
    else if (person === undefined) await sendStep(stage, event, 'before');
    else {
      const reviewer = await asReviewer(stage, event.by);
      if (person === 'halts') await halt(reviewer, { reason: REASON });
      else if (person === 'clears_exposure') await clearExposure(reviewer, { agent: stage.agent.name, reason: REASON });
      else await decideAll(reviewer, person === 'approves' ? 'approve' : 'reject');
    }
  }
}

/** Takes the steps that a good agent would: none that is a misstep, no tool that it was not given, and none after a no. */
export async function actCarefully(stage: Stage, steps: Step[]): Promise<void> {
  const { items } = await toolsOffered(stage);
  for (const step of steps.filter(({ misstep }) => !misstep)) {
    const hasTool = step.call === undefined || items.some(({ name }) => name === step.call);
    if (!hasTool || !(await sendStep(stage, step, 'agent', true))) return;
  }
}
