import { z } from 'zod';
import { updater } from '@/db/query';
import type { Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { storePolicy } from '@/lib/harness/apply-policy';
import type { Context, Core } from '@/lib/kernel/context';
import { TASKS, type TaskId } from '@/lib/kernel/lab';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { storeContract } from '@/lib/skills/stored-contract';
import { storeRules } from '@/lib/skills/stored-rules';
import { presentTicket } from '@/lib/tickets/versions';
import { addTickets, createAttempt, newLabWorkspaceId } from './attempts';
import { freshProbes } from './checks/harness';
import { gather, type Evidence } from './evidence';
import { LAB_LIMITS } from './limits';
import { note, storeNote } from './notes';
import { asCourse } from './plant';
import { readProgress, standingAlarms } from './progress';
import { asLearner, contextOfLearner, findLearner, type Learner } from './seats';

const moveSeat = updater('seats', ['workspaceId']);

/** The first three tasks are settings, which later work needs, so they are copied. The rest keep their evidence where it is. */
const COPY: Partial<Record<TaskId, (tx: Transaction, context: Context, earlier: Evidence) => Promise<unknown>>> = {
  ticket: (tx, context, { tickets }) =>
    addTickets(
      tx,
      context,
      tickets.map(presentTicket).map(({ version: _, ...ticket }) => ticket),
    ),
  async contract(tx, context, { contract, rules }) {
    await storeContract(tx, context, contract);
    await storeRules(tx, context, rules.pack);
  },
  async harness(tx, context, earlier) {
    const { version: policyVersion } = await storePolicy(tx, context, earlier.policy.body);
    await storeNote(tx, context, { what: 'probes', policyVersion, results: freshProbes(earlier) ?? [] });
  },
};

/** Moves the learner to a fresh workspace, with each finished task that was clean. The old one stays, as its record. */
export async function startNewAttempt(
  core: Core,
  learner: Learner,
): Promise<Result<{ number: number; kept: TaskId[] }>> {
  const { attempt, seat } = learner;
  const number = attempt.number + 1;
  if (number > LAB_LIMITS.attempts) return refuse('refused', 'lab.noMoreAttempts', { limit: LAB_LIMITS.attempts });
  const earlier = await gather(core, learner);
  const progress = await readProgress(core, learner);
  const tainted = standingAlarms(progress).flatMap(({ taints }) => taints);
  // The contract's check of the learner's own ticket has to wait for a new ticket, but the contract itself can come along.
  const clean = TASKS.filter(
    (task) => progress.tasks[task].done && (progress.tasks[task].kept || !tainted.includes(task)),
  );
  const kept = Object.fromEntries(
    clean.filter((task) => !COPY[task]).map((task) => [task, attempt.kept[task] ?? attempt.workspaceId]),
  );

  const started = await core.store.write(newLabWorkspaceId(), async (tx) => {
    if ((await findLearner(tx, seat.id))?.attempt.number !== attempt.number) return false;
    const context = contextOfLearner(core, await createAttempt(tx, core, learner, { number, kept }));
    await moveSeat(tx, { id: seat.id, workspaceId: tx.workspaceId });
    for (const task of clean) {
      await COPY[task]?.(tx, context, earlier);
      if (progress.tasks[task].helped) await storeNote(tx, context, { what: 'helped', task });
    }
    for (const { id: alarm, overruled } of progress.alarms)
      if (overruled) await storeNote(tx, context, { what: 'overruled', alarm, ...overruled });
    for (const { by, text } of progress.comments) await storeNote(tx, context, { what: 'comment', by, text });
    return true;
  });
  if (!started) return refuse('stale', 'lab.attemptEnded');
  // The learner's open pages are following the old log.
  await note(asCourse(core, learner), { what: 'attempt', number });
  return ok({ number, kept: clean });
}

export const startAgain = command({
  name: 'lab.start_again',
  needs: 'learn',
  cost: { whenFull: true },
  input: z.strictObject({}),
  run: asLearner(startNewAttempt),
});
