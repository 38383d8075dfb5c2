import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { EarlierPanel } from '@/components/call/earlier-panel';
import { UnlessGuest } from '@/components/guest';
import { actionHref, hrefOf } from '@/components/links';
import { Timeline } from '@/components/sessions/timeline';
import { SkillChange, skillWords } from '@/components/skills/skill-change';
import { Inert } from '@/components/text/inert';
import { shortDigest } from '@/components/text/short-digest';
import { Badge } from '@/components/ui/badge';
import { Copyable } from '@/components/ui/copy';
import { DownloadLink } from '@/components/ui/download-link';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { Time } from '@/components/ui/time';
import { isHighRisk, isIrreversible } from '@/lib/kernel/friction';
import type { Review } from '@/lib/views/review';
import { approvalsOf } from './approvals';
import { RiskBadge, StateBadge } from './badges';
import { CallChecks, CallPanels } from './call-parts';
import { ChangePanel, effectOf, TargetPanel } from './change-panel';
import { CheckLine } from './check-line';
import { ChecksPanel, spansOf } from './checks-panel';
import { ClaimsPanel } from './claims-panel';
import { Frame, headlineOf, strong } from './frame';
import { NewerTicket } from './newer-ticket';
import { ToRead } from './read-on';
import type { DecidingOnly, ReviewActions } from './review-actions';
import { ReviewBar } from './review-bar';
import { RevisionPanel } from './revision-panel';
import { Standing } from './standing';
import { Steps, stepsOfReview } from './steps';
import { Thread } from './thread';
import { TicketPanel } from './ticket-panel';
import { UnsentNote } from './unsent-note';
import { Warnings } from './warnings';

const SHORT_TICKET_CHARS = 240;

function References({ review: { action, card } }: { review: Review }): ReactNode {
  const t = useTranslations('review.references');
  return (
    <p className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs text-muted">
      <span>
        {t('fingerprint')}{' '}
        <Copyable key={action.fingerprint} text={action.fingerprint} what={t('fingerprint')}>
          {shortDigest(action.fingerprint)}
        </Copyable>
      </span>
      {action.idempotencyKey && (
        <span className="min-w-0">
          {t('key')}{' '}
          <Copyable key={action.id} text={action.idempotencyKey} what={t('key')}>
            <Inert text={action.idempotencyKey} />
          </Copyable>{' '}
          <UnlessGuest>
            <Link
              href={hrefOf('/replay', { key: action.idempotencyKey, actor: action.actorId })}
              prefetch={false}
              className="link"
            >
              {t('replay')}
            </Link>
          </UnlessGuest>
        </span>
      )}
      <span>
        {t('action')} <Copyable key={action.id} text={action.id} what={t('action')} />
      </span>
      <span>{t('policy', { tool: card.tool, version: card.policy.version })}</span>
      {card.undoes && (
        <UnlessGuest>
          <Link href={actionHref(card.undoes)} className="link">
            {t('undoes')}
          </Link>
        </UnlessGuest>
      )}
    </p>
  );
}

function Asks({ review: { action, card, session, call, skill } }: { review: Review }): ReactNode {
  const t = useTranslations('review.asks');
  const values = {
    name: action.actorName,
    tool: card.tool,
    key: card.ticket?.key ?? '',
    effect: effectOf(card.changes[0]),
    connector: call?.connector ?? '',
    b: strong,
  };
  if (skill) return t.rich(card.undoes ? 'skillRollback' : 'skill', { ...values, ...skillWords(skill) });
  const kind = card.undoes ? 'rollback' : !card.ticket ? 'tool' : session.kind === 'run' ? 'run' : 'suggestion';
  if (card.outside && kind !== 'rollback') return t.rich(`outside.${kind}`, values);
  return (
    <>
      {t.rich(kind, values)}
      {card.scope.length > 0 && ` · ${t(card.rollback ? 'undoable' : 'notUndoable')}`}
    </>
  );
}

interface ReviewCardProps {
  review: Review;
  /** Left out for a viewer who may only look. */
  actions?: ReviewActions | DecidingOnly;
  viewerId: string;
  back?: ReactNode;
  /** After the card's own buttons. */
  more?: ReactNode;
}

/** One action: who asks, on what grounds, for exactly which change, and what became of it. */
export function ReviewCard({ review, actions, viewerId, back, more }: ReviewCardProps): ReactNode {
  const t = useTranslations('review');
  const { action, card, ticket, categories, receipts, target, decisions, call, earlier, skill } = review;
  // A skill's change is a list of digests, and has panels of its own.
  const changes = skill || card.erased ? [] : card.changes;
  const [change] = skill ? [] : card.changes;
  const waiting = action.state === 'pending' || action.state === 'needs_info';
  const attempted = ['done', 'unknown', 'failed', 'taken_over', 'rolled_back'].includes(action.state);
  // A conversation that is still going on is the first thing to read.
  const isUnderWay = waiting && decisions.some(({ verdict }) => verdict === 'request_info');
  // A short ticket gives its room to the suggestion, so that the change stays above the fold.
  const columns =
    ticket && ticket.description.length < SHORT_TICKET_CHARS ? '@2xl:grid-cols-[2fr_3fr]' : '@2xl:grid-cols-2';

  return (
    <Frame
      id={action.id}
      back={back}
      title={
        headlineOf(review) ??
        (skill && t('titles.skill', skillWords(skill))) ??
        (call?.connector && `${call.connector} · ${call.definition?.title ?? call.definition?.name ?? card.tool}`) ??
        t(card.undoes ? 'titles.rollback' : `titles.${effectOf(change)}`, { target: change?.target ?? card.tool })
      }
      badges={
        <>
          {isHighRisk(card) ? <RiskBadge risk="high" /> : ticket && <RiskBadge risk={ticket.risk} />}
          {isIrreversible(card) && waiting && <Badge tone="danger">{t('noUndo')}</Badge>}
          {action.state !== 'pending' && <StateBadge state={action.state} />}
          {waiting && card.policy.approvals > 1 && (
            <Badge tone="info">
              {t('approvals', { count: approvalsOf(review).length, needed: card.policy.approvals })}
            </Badge>
          )}
        </>
      }
      aside={
        waiting ? (
          t.rich('expires', { time: () => <Time at={card.expiresAt} /> })
        ) : (
          <Time at={action.updatedAt} format="absolute" />
        )
      }
      sentence={<Asks review={review} />}
      sessionId={action.sessionId}
      shown={`${action.fingerprint} ${action.state}`}
      steps={<Steps steps={stepsOfReview(review)} />}
      bar={
        <>
          {actions && <ReviewBar review={review} actions={actions} viewerId={viewerId} />}
          {card.scope.length > 0 && (action.state === 'done' || action.state === 'rolled_back') && (
            <UnlessGuest>
              <DownloadLink href={`${actionHref(action.id)}/certificate`} size="lg">
                {t('certificate')}
              </DownloadLink>
            </UnlessGuest>
          )}
          {more}
        </>
      }
    >
      <Standing review={review} />
      {action.state !== 'pending' && <UnsentNote about={[action.id, action.sessionId]} />}
      <Warnings review={review} deciding={action.state === 'pending' && actions !== undefined} />
      {isUnderWay && <Thread review={review} />}
      {waiting && <RevisionPanel review={review} />}
      {card.erased && <Notice title={t('erased.title')}>{t('erased.what')}</Notice>}
      {change && !card.erased && (attempted || (action.state === 'stale' && !target?.untouched)) && (
        <TargetPanel change={change} target={target} />
      )}
      {action.state === 'stale' && <NewerTicket {...review} />}
      {!ticket && <CallPanels review={review} waiting={waiting} />}
      {review.events && (
        <Panel flush title={t('whatHappened')}>
          <Timeline key={action.id} events={review.events} categories={categories} />
        </Panel>
      )}
      <div className={ticket || earlier ? `grid gap-3 ${columns}` : undefined}>
        {ticket && <TicketPanel ticket={ticket} spans={spansOf(card.suggestion)} />}
        <ClaimsPanel request={card} categories={categories} />
        {earlier && <EarlierPanel earlier={earlier} sessionId={action.sessionId} />}
      </div>
      {ticket && <CallPanels review={review} waiting={waiting} />}
      {skill && <SkillChange key={action.id} skill={skill} />}
      {skill && <ToRead />}
      {changes.map((each, index) => (
        <ChangePanel key={index} change={each} waiting={waiting} />
      ))}
      <ChecksPanel suggestion={card.suggestion} receipts={receipts} categories={categories}>
        {change && <CheckLine verdict="pass">{t('checks.safe')}</CheckLine>}
        {change && waiting && (
          <CheckLine verdict={target?.untouched ? 'pass' : 'fail'}>
            {t(target?.untouched ? 'checks.unchanged' : 'checks.changed')}
          </CheckLine>
        )}
        <CallChecks review={review} waiting={waiting} />
      </ChecksPanel>
      {!isUnderWay && <Thread review={review} />}
      <References review={review} />
    </Frame>
  );
}
