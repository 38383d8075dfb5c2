import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ArgumentsPanel } from '@/components/call/arguments-panel';
import { EarlierPanel } from '@/components/call/earlier-panel';
import { actionHref } from '@/components/links';
import { useActorName } from '@/components/text/actor-name';
import { FindingText, useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Time } from '@/components/ui/time';
import type { StopView } from '@/lib/views/stop';
import { RiskBadge, StopBadge } from './badges';
import { CheckLine } from './check-line';
import { ChecksPanel, spansOf } from './checks-panel';
import { ClaimsPanel } from './claims-panel';
import { Frame, headlineOf, strong } from './frame';
import { NewerTicket } from './newer-ticket';
import type { ReviewActions } from './review-actions';
import { Steps, stepsOfStop } from './steps';
import { StopBar } from './stop-bar';
import { TicketPanel } from './ticket-panel';
import { UnsentNote } from './unsent-note';

function WhatFailed({ view: { stop, findings, categories, clearedBy } }: { view: StopView }): ReactNode {
  const t = useTranslations();
  const actorName = useActorName();
  const { reason, resolution, actionId } = stop;
  return (
    <Notice
      role="status"
      tone={resolution ? 'info' : 'danger'}
      title={resolution ? t(`review.stop.resolved.${resolution}`) : t(`review.stop.titles.${reason}`)}
      action={
        resolution && actionId && <ButtonLink href={actionHref(actionId)}>{t('review.stop.openCard')}</ButtonLink>
      }
    >
      {findings.map((finding) => (
        <p key={finding.id}>
          <FindingText finding={finding} categories={categories} />
        </p>
      ))}
      {clearedBy && <p className="text-soft">{t('review.stop.clearedBy', { name: actorName(clearedBy) })}</p>}
      {!resolution && <p className="text-soft">{t(`review.stop.next.${reason}`)}</p>}
    </Notice>
  );
}

/** With no suggestion to check, what the classification rules did find is the next best thing to show. */
function RuleMatches({ view: { matches, ticket, categories } }: { view: StopView }): ReactNode {
  const t = useTranslations('review.evidence');
  const nameOf = useCategoryName(categories);
  return matches.map(({ ruleId: rule, category, spans: [span] }) => (
    <CheckLine key={rule} verdict="none">
      <Inert
        text={t(category ? 'matchGives' : 'matchRisk', {
          rule,
          category: nameOf(category ?? ''),
          quote: ticket?.description.slice(span?.[0], span?.[1]) ?? '',
        })}
      />
    </CheckLine>
  ));
}

interface StopCardProps {
  view: StopView;
  actions?: ReviewActions;
}

/** A stop that has no action yet: what failed, what was seen, and the ways out. */
export function StopCard({ view, actions }: StopCardProps): ReactNode {
  const t = useTranslations('review');
  const { stop, session, ticket, categories, matches, labels, earlier } = view;
  const { held } = stop;
  const claims = held && (held.suggestion ?? !ticket) ? held : undefined;
  return (
    <Frame
      id={stop.id}
      shown={`${stop.id} ${stop.resolution}`}
      title={headlineOf(view) ?? t('stop.headline', { name: session.actorName })}
      badges={
        <>
          {ticket && ticket.risk !== 'high' && <RiskBadge risk={ticket.risk} />}
          <StopBadge reason={stop.reason} cleared={stop.resolution !== null} />
        </>
      }
      aside={<Time at={stop.createdAt} />}
      sentence={t.rich(
        ticket ? `stop.sentence.${session.kind === 'run' ? 'run' : 'suggestion'}` : 'stop.sentence.tool',
        { name: session.actorName, key: ticket?.key ?? '', b: strong },
      )}
      sessionId={session.id}
      steps={<Steps steps={stepsOfStop(view)} />}
      bar={actions && !stop.resolution && <StopBar view={view} actions={actions} />}
    >
      <WhatFailed view={view} />
      {stop.resolution && <UnsentNote about={[session.id]} />}
      <NewerTicket {...view} />
      {labels && held?.input !== undefined && (
        <ArgumentsPanel title={t('stop.heldCall')} tool={held.tool} input={held.input} call={labels} />
      )}
      <div className={(ticket ?? earlier) && claims ? 'grid gap-3.5 @2xl:grid-cols-2' : 'empty:hidden'}>
        {ticket && (
          <TicketPanel
            ticket={ticket}
            spans={
              held?.suggestion
                ? [...spansOf(held.suggestion), ...matches.flatMap((match) => (match.highRisk ? match.spans : []))]
                : matches.flatMap(({ spans }) => spans)
            }
          />
        )}
        {claims && <ClaimsPanel request={claims} categories={categories} />}
        {earlier && <EarlierPanel earlier={earlier} sessionId={session.id} />}
      </div>
      {held && (
        <ChecksPanel suggestion={held.suggestion} receipts={held.receipts} categories={categories}>
          {!held.suggestion && <RuleMatches view={view} />}
        </ChecksPanel>
      )}
    </Frame>
  );
}
