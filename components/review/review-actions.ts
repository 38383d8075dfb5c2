import type { FormAction } from '@/components/ui/form-state';

/** The server actions that a card's or a stop's buttons call. The page supplies them. */
export type ReviewActions = Record<
  'decide' | 'edit' | 'renew' | 'release' | 'runAgain' | 'resume' | 'close' | 'recordFinding' | 'rollBack',
  FormAction<unknown>
>;

/** For someone who has been given one card. */
export type DecidingOnly = Pick<ReviewActions, 'decide'>;
