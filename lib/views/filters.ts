// Pages import these values, so this module must stay free of the store.
import { ACTION_STATES } from '@/lib/kernel/records';

/** A session has one of these outcomes if any of its actions is in that state, or if it has ever been stopped. */
export const SESSION_OUTCOMES = ['stopped', ...ACTION_STATES] as const;
