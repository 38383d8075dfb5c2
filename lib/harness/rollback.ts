import { z } from 'zod';
import { command } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { SkillOrder } from '@/lib/kernel/skill';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { versionOfListing } from '@/lib/skills/installed/tool';
import { aboutAction, readAction, refuseInState } from './actions';
import { readCard } from './cards';
import { idempotencyKeySchema } from './keys';
import type { Proposal } from './proposal';
import { submit } from './submit';

const name = 'action.rollback';

/** Undoes exactly what the card showed, by the method that was registered on it. Nobody supplies the bytes or the path. */
export async function proposeRollback(
  context: Context,
  actionId: string,
  reason: string | undefined,
): Promise<Result<Proposal>> {
  const { reader } = context.store;
  const found = await readAction(reader, context, actionId);
  if (!found.ok) return found;
  if (found.value.state !== 'done') return refuseInState(found.value, 'rollback');
  const {
    tool,
    input,
    rollback,
    erased,
    changes: [change],
  } = await readCard(reader, found.value);
  if (erased) return aboutAction(refuse('invalid_transition', 'harness.erased'), found.value);
  if (!rollback || !change) return aboutAction(refuse('invalid_transition', 'harness.noRollback'), found.value);
  const undoing =
    rollback === 'restore_skill'
      ? { tool, input: { ...(input as SkillOrder), digest: versionOfListing(change.before) } }
      : { tool: 'restore_file', input: { path: change.target, content: change.before } };
  return ok({
    ...undoing,
    expects: change.after,
    reason,
    undoes: actionId,
    requestDigest: digestOf({ undoes: actionId }),
    receipts: [],
  });
}

/** A rollback is an action like any other, in a session of its own, and needs its own approval. */
export const rollBackAction = command({
  name,
  needs: 'review',
  input: z.strictObject({ actionId: idSchema, reason: reasonSchema, idempotencyKey: idempotencyKeySchema }),
  run: (context, { actionId, reason, idempotencyKey }) =>
    submit(context, {
      verb: name,
      kind: 'rollback',
      request: { actionId },
      idempotencyKey,
      propose: () => proposeRollback(context, actionId, reason),
    }),
});
