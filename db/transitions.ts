import type { ActionState } from '@/lib/kernel/records';

/** The life of an action. The harness follows this table, and a trigger that is made from it refuses any other change. */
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
