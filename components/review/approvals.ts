import type { Decision } from '@/lib/harness/cards';
import type { Review } from '@/lib/views/review';

/** The approvals of the present card. A new revision voids the earlier ones. */
export function approvalsOf({ action, decisions }: Pick<Review, 'action' | 'decisions'>): Decision[] {
  return decisions.filter(({ revision, verdict }) => revision === action.revision && verdict === 'approve');
}
