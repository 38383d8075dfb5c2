import { z } from 'zod';
import { command } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { move, readAction, refuseInState } from './actions';
import { expireIfOverdue } from './expire';
import { loadAction } from './present';
import { canMove } from './transitions';

/** Takes a waiting request back. A freeze or a halt does not prevent it, since it can only lead to less. */
export const withdrawAction = command({
  name: 'action.withdraw',
  needs: 'revise',
  input: z.strictObject({ actionId: idSchema, reason: reasonSchema }),
  run: (context, { actionId, reason }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const found = await readAction(tx, context, actionId);
      if (!found.ok) return found;
      const action = await expireIfOverdue(tx, context, found.value);
      if (!canMove(action.state, 'withdrawn')) return refuseInState(action, 'withdraw');
      return ok(await loadAction(tx, await move(tx, context, action, 'withdrawn', { reason })));
    }),
});
