import { actionHref, hrefOf, stopHref } from '@/components/links';
import type { Submission } from '@/lib/harness/present';

/** Where a person goes on from a submission: its stop or its card in the inbox, or the action if that has ended. */
export function submissionHref({ outcome, action, stop }: Submission): string {
  if (stop) return stopHref(stop.id);
  return action && outcome !== 'approval_required' ? actionHref(action.id) : hrefOf('/inbox', { item: action?.id });
}
