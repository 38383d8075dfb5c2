import { Hand } from 'lucide-react';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { queryChoice, queryText, type PageProps } from '@/app/_server/query';
import { show } from '@/app/_server/show';
import { signedIn } from '@/app/_server/signed-in';
import { titled } from '@/app/_server/title';
import { AsGuest } from '@/components/guest';
import { FaultDialog, RestoreDialog } from '@/components/lab/board/result-dialogs';
import { SeatWork } from '@/components/lab/board/seat-work';
import { GuestCard } from '@/components/lab/guest-card';
import { hrefOf } from '@/components/links';
import { Timeline } from '@/components/sessions/timeline';
import { Inert } from '@/components/text/inert';
import { ActionButton } from '@/components/ui/action-button';
import { Button } from '@/components/ui/button';
import { Textarea } from '@/components/ui/field';
import { FormDialog } from '@/components/ui/form-dialog';
import { BackLink, Page, PageHeader } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Tabs } from '@/components/ui/tabs';
import { bridge } from '@/lib/bridge';
import { LIMITS } from '@/lib/kernel/limits';
import { LAB_LIMITS } from '@/lib/lab/limits';
import { comment, decideForSeat, injectFault, lowerHand, newAttempt, restoreSignIn } from '../../../actions';
import { SeatActions, SeatProgress } from './views';

const VIEWS = ['progress', 'work', 'actions', 'log'] as const;

export const generateMetadata = titled('lab');

export default async function SeatPage({ params, searchParams }: PageProps<{ seat: string }>): Promise<ReactNode> {
  const context = await signedIn();
  const { verbs } = bridge();
  const t = await getTranslations();
  const seatId = (await params).seat;
  const query = await searchParams;
  const {
    learner: { seat, group, attempt },
    verdict,
    evidence,
  } = show(await verbs.lookIntoSeat(context, { seatId }));
  const path = `/lab/${group.id}/seats/${seatId}`;

  const actionId = queryText(query, 'action');
  if (actionId) {
    const review = show(await verbs.getSeatReview(context, { actionId }));
    return (
      <GuestCard
        review={review}
        decide={decideForSeat}
        viewerId={context.actor.id}
        back={<BackLink href={hrefOf(path, { view: 'actions' })} label={seat.name} />}
      />
    );
  }

  const view = queryChoice(query, 'view', VIEWS) ?? 'progress';
  return (
    <Page width="wide">
      <PageHeader
        back={{ href: `/lab/${group.id}`, label: group.name }}
        title={<Inert text={seat.name} />}
        description={t('teach.seat.about', { seat: seat.number, attempt: attempt.number })}
        actions={
          <>
            {seat.handRaisedAt !== null && (
              <ActionButton action={lowerHand} values={{ seatId }} variant="primary">
                <Hand aria-hidden />
                {t('teach.seat.lower')}
              </ActionButton>
            )}
            <FormDialog
              trigger={<Button>{t('teach.seat.comment')}</Button>}
              title={t('teach.seat.comment')}
              description={t('teach.seat.commentText')}
              action={comment}
              values={{ seatId }}
              submitLabel={t('teach.seat.comment')}
            >
              <Textarea name="text" aria-label={t('teach.seat.comment')} required maxLength={LAB_LIMITS.noteChars} />
            </FormDialog>
            <FaultDialog classId={group.id} seatId={seatId} action={injectFault} />
            <RestoreDialog seatId={seatId} name={seat.name} action={restoreSignIn} />
            <FormDialog
              trigger={<Button>{t('teach.seat.attempt')}</Button>}
              title={t('lab.verdict.againTitle')}
              description={t('lab.verdict.againText')}
              action={newAttempt}
              values={{ seatId }}
              submitLabel={t('lab.verdict.again')}
            />
          </>
        }
      />
      <Tabs
        label={t('teach.seat.views')}
        tabs={VIEWS.map((each) => ({
          href: hrefOf(path, { view: each }),
          label: t(`teach.seat.${each}`),
          current: each === view,
        }))}
      />
      {view === 'progress' && <SeatProgress path={path} seatId={seatId} verdict={verdict} />}
      {view === 'work' && <SeatWork evidence={evidence} />}
      {view === 'actions' && <SeatActions path={path} evidence={evidence} />}
      {view === 'log' && (
        <Panel flush title={t('teach.seat.log')} aside={t('log.newestFirst')}>
          <AsGuest>
            <Timeline
              events={evidence.events.slice(-LIMITS.pageItems).reverse()}
              categories={evidence.rules.pack.categories}
            />
          </AsGuest>
        </Panel>
      )}
    </Page>
  );
}
