import type { Context } from '@/lib/kernel/context';
import type { ActionState } from '@/lib/kernel/records';
import { waitFor } from '@/lib/log/tail';
import { rereadAction, type ActionRow } from './actions';

/** The action as soon as it is in none of these states, or as it stands when the time is up. */
export async function waitForAction(
  context: Context,
  action: ActionRow,
  whileIn: ActionState[],
  seconds: number,
): Promise<ActionRow> {
  if (seconds === 0 || !whileIn.includes(action.state)) return action;
  return waitFor(context, {
    topic: action.id,
    limitMs: seconds * 1000,
    read: () => rereadAction(context.store.reader, action),
    settled: ({ state }) => !whileIn.includes(state),
  });
}
