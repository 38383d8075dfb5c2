import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { skillWords } from '@/components/skills/skill-change';
import { Checkbox, Radio } from '@/components/ui/field';
import { Form, FormProblem, SubmitButton } from '@/components/ui/form';
import { connectorOf } from '@/lib/kernel/connector';
import { isIrreversible } from '@/lib/kernel/friction';
import type { Review } from '@/lib/views/review';
import { approvalsOf } from './approvals';
import { effectOf } from './change-panel';
import { EditDialog } from './edit-dialog';
import { ApproveButton } from './read-on';
import { ReasonDialog } from './reason-dialog';
import type { DecidingOnly, ReviewActions } from './review-actions';
import { APPROVAL_FORM } from './warnings';

interface BarProps<Actions = ReviewActions> {
  review: Review;
  actions: Actions;
}

/** The form's own box is not drawn, so that its problem can take a whole row of the bar. */
export const IN_BAR = { className: 'contents', placesProblem: true } as const;

function Approve({ review, actions, viewerId }: BarProps<DecidingOnly> & { viewerId: string }): ReactNode {
  const t = useTranslations('review.bar');
  const { action, card, halt, skill } = review;
  const approvals = approvalsOf(review);
  const given = approvals.some(({ reviewerId }) => reviewerId === viewerId);
  const last = approvals.length + 1 >= card.policy.approvals;
  return (
    <Form
      id={APPROVAL_FORM}
      {...IN_BAR}
      action={actions.decide}
      values={{ actionId: action.id, fingerprint: action.fingerprint, verdict: 'approve' }}
    >
      <FormProblem className="w-full" />
      {!given && isIrreversible(card) && (
        <Checkbox key={action.fingerprint} required label={t('irreversible')} className="w-full pb-1 font-medium" />
      )}
      <ApproveButton shown={action.fingerprint} disabled={given || halt !== undefined}>
        {halt
          ? t('halted')
          : given
            ? t('given')
            : last
              ? t(`approve.${skill ? 'skill' : card.outside ? 'send' : effectOf(card.changes[0])}`, {
                  connector: connectorOf(card.tool) ?? '',
                  ...(skill && skillWords(skill)),
                })
              : t('approve.notLast')}
      </ApproveButton>
    </Form>
  );
}

function Renew({ review: { action }, actions }: BarProps): ReactNode {
  const t = useTranslations('review.bar');
  const lapsed = action.state !== 'rejected' && action.state !== 'needs_info';
  return (
    <Form {...IN_BAR} action={actions.renew} values={{ actionId: action.id, fingerprint: action.fingerprint }}>
      <FormProblem className="w-full" />
      <SubmitButton size="lg" keyHint={lapsed ? 'G' : undefined} variant={lapsed ? 'primary' : 'secondary'}>
        {t(lapsed ? 'renew' : 'reopen')}
      </SubmitButton>
    </Form>
  );
}

function Settle({ review: { action, card, target }, actions }: BarProps): ReactNode {
  const t = useTranslations('review.dialogs.finding');
  const seen = target?.applied ? 'done' : target?.untouched ? 'failed' : undefined;
  return (
    <ReasonDialog
      kind="finding"
      keyHint="D"
      variant="primary"
      action={actions.recordFinding}
      values={{ actionId: action.id }}
    >
      <fieldset className="space-y-2">
        <legend className="mb-2 text-[13px] font-medium">{t('question')}</legend>
        {(['done', 'failed'] as const).map((state) => (
          <Radio
            key={state}
            name="state"
            value={state}
            required
            label={t(`${state}.label`)}
            hint={`${t(card.outside && state === 'done' ? 'done.outside' : `${state}.hint`)} ${state === seen ? t('agrees') : ''}`}
          />
        ))}
      </fieldset>
    </ReasonDialog>
  );
}

function Decline({
  review: {
    action: { state, id: actionId, fingerprint },
  },
  actions,
}: BarProps<DecidingOnly>): ReactNode {
  const waiting = state === 'pending' || state === 'needs_info';
  return (
    <>
      {state === 'pending' && (
        <ReasonDialog
          kind="ask"
          keyHint="I"
          action={actions.decide}
          values={{ actionId, fingerprint, verdict: 'request_info' }}
        />
      )}
      {waiting && (
        <ReasonDialog
          kind="reject"
          keyHint="R"
          variant="danger"
          action={actions.decide}
          values={{ actionId, fingerprint, verdict: 'reject' }}
        />
      )}
    </>
  );
}

/** The ways on from each state. */
export function ReviewBar({
  review,
  actions,
  viewerId,
}: BarProps<ReviewActions | DecidingOnly> & { viewerId: string }): ReactNode {
  const approve = review.action.state === 'pending' && (
    <Approve review={review} actions={actions} viewerId={viewerId} />
  );
  if (!('edit' in actions))
    return (
      <>
        {approve}
        <Decline review={review} actions={actions} />
      </>
    );

  const { action, card, session, stop } = review;
  const { state, id: actionId } = action;
  const waiting = state === 'pending' || state === 'needs_info';
  const open = session.state !== 'closed' && !card.erased;
  const lapsed = ['stale', 'expired', 'failed'].includes(state) && open;
  const reopens = (state === 'rejected' || state === 'needs_info') && open;
  const ofSession = { sessionId: session.id };
  return (
    <>
      {approve}
      {(lapsed || reopens) && <Renew review={review} actions={actions} />}
      {(waiting || lapsed || reopens) && <EditDialog review={review} action={actions.edit} />}
      <Decline review={review} actions={actions} />
      {state === 'unknown' && <Settle review={review} actions={actions} />}
      {state === 'unknown' && (
        <ReasonDialog
          kind="takeOver"
          keyHint="T"
          action={actions.recordFinding}
          values={{ actionId, state: 'taken_over' }}
        />
      )}
      {state === 'done' && card.rollback && !card.erased && (
        <ReasonDialog kind="rollBack" keyHint="Z" action={actions.rollBack} values={{ actionId }} />
      )}
      {stop && state !== 'unknown' && session.state === 'frozen' && (
        <ReasonDialog kind="resume" keyHint="O" action={actions.resume} values={ofSession} />
      )}
      {(lapsed || (stop && state !== 'unknown')) && (
        <ReasonDialog
          kind={session.kind === 'tools' ? 'close' : 'dismiss'}
          keyHint="C"
          action={actions.close}
          values={ofSession}
        />
      )}
    </>
  );
}
