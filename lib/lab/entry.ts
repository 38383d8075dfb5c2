import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import { readAction } from '@/lib/harness/actions';
import type { RegisterEntry } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import { idSchema, text } from '@/lib/kernel/text';
import { checkRun, trueEntry } from './checks/run';
import { gather } from './evidence';
import { LAB_LIMITS } from './limits';
import { note, notesOf } from './notes';
import { asLearner } from './seats';

const cell = text(LAB_LIMITS.noteChars).trim();

const entrySchema = z.strictObject({
  actionId: idSchema,
  ticket: cell,
  version: z.int().min(1),
  tool: cell,
  scope: cell,
  output: cell,
  key: cell,
  reviewer: cell,
  decision: cell,
  result: cell,
  rollback: cell,
});

/** The entry is stored right or wrong. The check says where it differs from the action. */
export const saveEntry = command({
  name: 'lab.entry',
  needs: 'learn',
  input: entrySchema,
  run: asLearner(async (context, _learner, entry: RegisterEntry) => {
    const found = await readAction(context.store.reader, context, entry.actionId);
    if (!found.ok) return found;
    await note(context, { what: 'entry', entry });
    return ok(undefined);
  }),
});

/** The form for the learner's write, partly filled, and what the check made of it. Nothing until there is a write. */
export const getEntry = lookup({
  name: 'lab.get_entry',
  needs: 'learn',
  input: z.strictObject({}),
  run: asLearner(async (context, learner) => {
    const evidence = await gather(context, learner);
    const { actionId, checks } = checkRun(evidence);
    const traced = evidence.actions.find(({ action }) => action.id === actionId);
    if (!traced || checks.some(({ id, status }) => id === 'written' && status !== 'pass')) return ok(undefined);
    const made = trueEntry(traced);
    const saved = notesOf(evidence.notes, 'entry').findLast(({ entry }) => entry.actionId === actionId)?.entry;
    const entry: Partial<RegisterEntry> = saved ?? { actionId, ticket: made.ticket, tool: made.tool };
    return ok({ entry, made, check: checks.find(({ id }) => id === 'entry') });
  }),
});
