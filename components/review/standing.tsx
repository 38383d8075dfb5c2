import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { PolicyChangeLink } from '@/components/policy/change-link';
import { FindingText } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Notice } from '@/components/ui/notice';
import { connectorOf } from '@/lib/kernel/connector';
import type { ActionState } from '@/lib/kernel/records';
import type { Review } from '@/lib/views/review';
import { approvalsOf } from './approvals';
import { FollowsCard } from './desk';

const TONES = {
  needs_info: 'info',
  applying: 'info',
  done: 'success',
  failed: 'danger',
  unknown: 'danger',
  rejected: 'info',
  expired: 'warning',
  stale: 'warning',
  withdrawn: 'info',
  taken_over: 'info',
  rolled_back: 'info',
} as const satisfies Record<Exclude<ActionState, 'pending'>, string>;

/** Another system is never read back, so of these states less can be claimed. */
const TOLD = ['done', 'applying', 'failed', 'unknown'] as const;

function isTold(key: string): key is (typeof TOLD)[number] {
  return TOLD.some((state) => state === key);
}

/** Where an action stands once it is no longer simply waiting, and what can be done next. */
export function Standing({ review: { action, card, decisions } }: { review: Review }): ReactNode {
  const t = useTranslations('review.standing');
  const { state, cause } = action;
  if (state === 'pending') return null;
  const last = decisions.findLast(({ revision }) => revision === action.revision);
  const approvers = approvalsOf({ action, decisions }).map(({ reviewerName }) => reviewerName);
  const name = state === 'done' ? approvers.join(', ') : (last?.reviewerName ?? '');
  const key = state !== 'done' ? state : card.scope.length === 0 ? 'read' : approvers.length > 0 ? 'done' : 'automatic';
  const words = card.outside && isTold(key) ? (`outside.${cause && state === 'done' ? 'found' : key}` as const) : key;
  const failedRead = state === 'failed' && card.scope.length === 0;
  const values = { name, connector: connectorOf(card.tool) ?? '' };
  return (
    <Notice role="status" tone={TONES[state]} title={t(`${failedRead ? 'readFailed' : words}.title`, values)}>
      {cause && (
        <p>
          <FindingText finding={cause} />{' '}
          {cause.id === 'recheck.policyChanged' && <PolicyChangeLink version={Number(cause.values?.version)} />}
        </p>
      )}
      {(state === 'rejected' || state === 'needs_info') && last?.reason && (
        <p className="whitespace-pre-wrap">
          <Inert text={last.reason} />
        </p>
      )}
      {!(cause && state === 'done') && (
        <p className="text-soft">{t(`${failedRead ? 'readFailed' : words}.next`, values)}</p>
      )}
      {(state === 'applying' || state === 'needs_info') && <FollowsCard />}
    </Notice>
  );
}
