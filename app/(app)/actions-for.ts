import type { ReviewActions } from '@/components/review/review-actions';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';
import * as actions from './review-actions';

/** This only decides which buttons are drawn. Each verb checks the role itself. */
export function reviewActionsFor({ actor }: Context): ReviewActions | undefined {
  return can(actor, 'review') ? { ...actions } : undefined;
}
