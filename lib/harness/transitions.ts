import { TRANSITIONS } from '@/db/transitions';
import type { ActionState } from '@/lib/kernel/records';

/** Waiting for a person, or for the answer to a person's question. */
export const WAITING: ActionState[] = ['pending', 'needs_info'];

/** The action holds its scope: its write is being made, or may have been. */
export const HOLDING: ActionState[] = ['applying', 'unknown'];

/** The action has provably had no effect. */
export const WITHOUT_EFFECT: ActionState[] = ['rejected', 'expired', 'stale', 'withdrawn', 'failed'];

/** Only a person can bring these back. */
export const CLOSED_TO_AGENTS: ActionState[] = ['rejected', 'failed'];

export function canMove(from: ActionState, to: ActionState): boolean {
  return TRANSITIONS[from].includes(to);
}
