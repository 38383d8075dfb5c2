import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { readAction, refuseInState, rereadAction } from './actions';
import { readCard } from './cards';
import { conclude } from './outcome';
import { loadAction } from './present';
import { inspectTarget } from './recover';
import { clearStopsOfAction } from './stops';

/** A person settles an `unknown` action with what they found. The log gets the target's digest beside their word. */
export const recordFinding = command({
  name: 'action.finding',
  needs: 'review',
  input: z.strictObject({ actionId: idSchema, state: z.enum(['done', 'failed', 'taken_over']), reason: reasonSchema }),
  async run(context, { actionId, state, reason }) {
    const { store, workspaceId } = context;
    const found = await readAction(store.reader, context, actionId);
    if (!found.ok) return found;
    if (found.value.state !== 'unknown') return refuseInState(found.value, 'settle');
    const card = await readCard(store.reader, found.value);
    const targetDigest = (await inspectTarget(context, card))?.digest;

    return store.write(workspaceId, async (tx) => {
      const action = await rereadAction(tx, found.value);
      if (action.state !== 'unknown' || action.revision !== card.revision) return refuseInState(action, 'settle');
      const why = { id: 'recovery.finding' as const, values: { by: context.actor.name } };
      const settled = await conclude(tx, context, action, card, { state, why, reason, targetDigest });
      await clearStopsOfAction(tx, context, action, 'settled');
      return ok(await loadAction(tx, settled));
    });
  },
});
