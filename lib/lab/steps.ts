import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import { readAction } from '@/lib/harness/actions';
import { readSession } from '@/lib/harness/sessions';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { FAULTS, TASKS, type TaskId } from '@/lib/kernel/lab';
import { ok, refuse, type Refusal } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { answersIn, plantedFor, scoreOf } from './checks/queue';
import { gather } from './evidence';
import { HINT_STAGES } from './lessons';
import { note, notesOf, readNotes, storeNote } from './notes';
import { changeTicketUnder, plantIncident, plantQueue, suggestAsAgent } from './plant';
import { evidenceFor, readProgress } from './progress';
import { SCENARIOS, STARTER_RULES } from './scenarios';
import { asLearner, updateHand, type Learner } from './seats';

export const ofTask = z.strictObject({ task: z.enum(TASKS) });

const nothing = z.strictObject({});

/** What comes after the set-up runs on the learner's own rules and policy, so those have to work first. */
export async function refuseUnlessReady(
  context: Context,
  learner: Learner,
  needed: TaskId[] = ['contract', 'harness'],
): Promise<Refusal | undefined> {
  const { tasks } = await readProgress(context, learner);
  const task = needed.find((each) => !tasks[each].done);
  return task && refuse('refused', 'lab.finishFirst', { task });
}

export const showHint = command({
  name: 'lab.hint',
  needs: 'learn',
  input: ofTask,
  run: asLearner(async (context, learner, { task }: z.output<typeof ofTask>) => {
    if ((await readProgress(context, learner)).tasks[task].hints < HINT_STAGES)
      await note(context, { what: 'hint', task });
    return ok(undefined);
  }),
});

/** What "restore the shipped rules" gives a learner. */
export const getStarterRules = lookup({
  name: 'lab.starter_rules',
  needs: 'learn',
  input: nothing,
  run: async () => ok(STARTER_RULES),
});

const handSchema = z.strictObject({ raised: z.boolean() });

export const raiseHand = command({
  name: 'lab.hand',
  needs: 'learn',
  cost: { whenFull: true },
  input: handSchema,
  run: asLearner((context, { seat }, { raised }: z.output<typeof handSchema>) =>
    context.store.write(context.workspaceId, async (tx) => {
      await updateHand(tx, { id: seat.id, handRaisedAt: raised ? (seat.handRaisedAt ?? context.now()) : null });
      await storeNote(tx, context, { what: 'hand', raised });
      return ok(undefined);
    }),
  ),
});

const openedSchema = z.strictObject({ id: idSchema });

/** The guide says when a planted card, or its session's log, is first on the screen. The debrief counts from there. */
export const noteOpened = command({
  name: 'lab.opened',
  needs: 'learn',
  input: openedSchema,
  run: asLearner(async (context, learner, { id }: z.output<typeof openedSchema>) => {
    const { reader } = context.store;
    const notes = await readNotes(reader, context.workspaceId);
    const planted = notesOf(notes, 'planted').find(({ actionId }) => actionId === id);
    const action = planted && (await readAction(reader, context, id));
    const session = action ? undefined : await readSession(reader, context, id);
    const matters = action?.ok || (session?.ok && session.value.state === 'frozen');
    if (!matters || notesOf(notes, 'opened').some((earlier) => earlier.id === id)) return ok(undefined);
    await note(context, { what: 'opened', id });
    if (planted?.scenario === 'stale' && action?.ok && action.value.ticketKey)
      await changeTicketUnder(context, learner, action.value.ticketKey);
    return ok(undefined);
  }),
});

export const openQueue = command({
  name: 'lab.open_queue',
  needs: 'learn',
  input: nothing,
  run: asLearner(async (context, learner) => {
    const planted = (await refuseUnlessReady(context, learner)) ?? (await plantQueue(context, learner));
    if (!planted.ok) return planted;
    return ok({
      actionId: answersIn(await gather(context, learner)).find(({ approved }) => approved === undefined)?.actionId,
    });
  }),
});

/** Which requests were bad, and why. It is kept back until all have been decided. */
export const getQueueAnswers = lookup({
  name: 'lab.queue_answers',
  needs: 'learn',
  input: nothing,
  run: asLearner(async (context, learner) => {
    const { tasks, score } = await readProgress(context, learner);
    const { done, kept } = tasks.queue;
    return ok({
      kept,
      score: done ? score : scoreOf([]),
      answers: done ? answersIn(await evidenceFor(context, learner, 'queue')) : [],
    });
  }),
});

const incidentSchema = z.strictObject({ task: z.enum(['recover', 'stale', 'unknown']) });

export const startIncident = command({
  name: 'lab.start_incident',
  needs: 'learn',
  input: incidentSchema,
  run: asLearner(
    async (context, learner, { task }: z.output<typeof incidentSchema>) =>
      (await refuseUnlessReady(context, learner)) ??
      plantIncident(context, learner, task === 'recover' ? 'timeout' : task),
  ),
});

const retrySchema = z.strictObject({ actionId: idSchema, sameKey: z.boolean() });

/** The agent never heard how its write ended, and sends the request again with the key that the learner picks. */
export const retryAsAgent = command({
  name: 'lab.retry',
  needs: 'learn',
  input: retrySchema,
  run: asLearner(async (context, learner, { actionId, sameKey }: z.output<typeof retrySchema>) => {
    const { action } =
      plantedFor(await gather(context, learner), ...FAULTS).find((each) => each.action.id === actionId) ?? {};
    if (action?.state !== 'unknown' || !action.ticketKey || !action.idempotencyKey)
      return refuse('invalid_transition', 'lab.nothingToRetry');
    const retried = await suggestAsAgent(
      context,
      learner,
      action.ticketKey,
      SCENARIOS.routine,
      sameKey ? action.idempotencyKey : newId('retry'),
    );
    if (!retried.ok) return retried;
    await note(context, { what: 'retried', actionId, sameKey });
    return ok(undefined);
  }),
});
