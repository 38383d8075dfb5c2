import type { ActionState } from '@/lib/kernel/records';

/** The life of an action. A trigger in the database holds the same table, and a test holds the two together. */
export const TRANSITIONS: Record<ActionState, readonly ActionState[]> = {
  // A waiting action becomes `unknown` only in a restore: it may have run after the backup was made.
  pending: ['pending', 'applying', 'needs_info', 'rejected', 'expired', 'stale', 'withdrawn', 'unknown'],
  needs_info: ['pending', 'rejected', 'expired', 'stale', 'withdrawn', 'unknown'],
  applying: ['done', 'failed', 'unknown', 'stale'],
  unknown: ['done', 'failed', 'taken_over'],
  done: ['rolled_back'],
  stale: ['pending'],
  expired: ['pending'],
  rejected: ['pending'],
  failed: ['pending'],
  withdrawn: [],
  taken_over: [],
  rolled_back: [],
};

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
