'use client';

import { Check, X } from 'lucide-react';
import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Shortcuts } from '@/components/keys/shortcuts';
import { RiskBadge } from '@/components/review/badges';
import { ApproveButton } from '@/components/review/read-on';
import { ReasonDialog } from '@/components/review/reason-dialog';
import { IN_BAR } from '@/components/review/review-bar';
import { Sheet } from '@/components/review/sheet';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { ButtonLink } from '@/components/ui/button';
import { Form, FormProblem } from '@/components/ui/form';
import type { FormAction, ShownProblem } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import type { Batch, BatchOutcome } from '@/lib/inbox/batch';
import type { InboxView } from '@/lib/kernel/inbox';
import { inboxHref } from './address';
import { BatchItem } from './batch-item';

export type ShownOutcome = Omit<BatchOutcome, 'problem'> & { problem?: ShownProblem };

/** A write that failed, or whose outcome is unknown, was decided and still needs the reviewer. */
function wentWell({ state }: ShownOutcome): boolean {
  return state === 'done' || state === 'rejected' || state === 'pending';
}

function ItemLink({ view, id, name }: { view: InboxView; id: string; name: string }): ReactNode {
  return (
    <Link href={inboxHref(view, id)} prefetch={false} className="link mr-1.5 font-medium">
      <Inert text={name} />
    </Link>
  );
}

function Report({ batch, view, outcomes }: { batch: Batch; view: InboxView; outcomes: ShownOutcome[] }): ReactNode {
  const t = useTranslations('inbox');
  const failures = outcomes.filter((outcome) => !wentWell(outcome));
  const names = new Map(batch.cards.map(({ action, name }) => [action.id, name]));
  return (
    <>
      <Notice
        role="status"
        tone={failures.length > 0 ? 'warning' : 'success'}
        title={t('batch.result', { count: outcomes.length - failures.length, total: outcomes.length })}
      >
        {failures.length > 0 && t('batch.partial', { count: failures.length })}
      </Notice>
      <Panel flush title={t('batch.each')}>
        <ul className="divide-y">
          {[...failures, ...outcomes.filter(wentWell)].map((outcome) => {
            const { actionId, state = '', problem, by } = outcome;
            const Icon = wentWell(outcome) ? Check : X;
            return (
              <li key={actionId} className="flex gap-2 px-3.5 py-2">
                <Icon
                  aria-hidden
                  className={`mt-0.5 size-4 shrink-0 ${wentWell(outcome) ? 'text-success' : 'text-danger'}`}
                />
                <p className="min-w-0">
                  <ItemLink view={view} id={actionId} name={names.get(actionId) ?? actionId} />{' '}
                  <span className="text-soft">
                    {by && `${t('decidedFirst', { name: by, state: 'other' })}. `}
                    {problem
                      ? problem.detail
                      : state === 'pending'
                        ? t('outcome.approvalAdded')
                        : t('outcome.other', { state })}
                  </span>
                </p>
              </li>
            );
          })}
        </ul>
      </Panel>
    </>
  );
}

interface BatchSheetProps {
  batch: Batch;
  view: InboxView;
  /** The item that the reviewer came from. */
  from: string;
  decide: FormAction<ShownOutcome[]>;
}

/** Similar routine requests, each with its change, under one verdict. */
export function BatchSheet({ batch: drawn, view, from, decide }: BatchSheetProps): ReactNode {
  const t = useTranslations('inbox.batch');
  // If the page is drawn again, the cards that are being read stay.
  const [batch] = useState(drawn);
  const [leftOut, setLeftOut] = useState<string[]>([]);
  const [outcomes, setOutcomes] = useState<ShownOutcome[]>();
  const categoryName = useCategoryName(batch.categories);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [outcomes]);

  const { cards, keptOut } = batch;
  const [first] = cards;
  const chosen = cards.map(({ action }) => action).filter(({ id }) => !leftOut.includes(id));
  const values = { cards: JSON.stringify(chosen.map(({ id, fingerprint }) => ({ actionId: id, fingerprint }))) };
  const send: typeof decide = async (previous, data) => {
    const answer = await decide(previous, data);
    setOutcomes(answer.value);
    return answer;
  };

  const isOpen = first !== undefined && !outcomes;
  const bar = (
    <>
      {isOpen && (
        <Form {...IN_BAR} action={send} values={{ ...values, verdict: 'approve' }}>
          <FormProblem className="w-full" />
          <ApproveButton strict shown="batch" disabled={chosen.length === 0}>
            {t('approve', { count: chosen.length })}
          </ApproveButton>
        </Form>
      )}
      {isOpen && chosen.length > 0 && (
        <ReasonDialog
          kind="rejectBatch"
          keyHint="R"
          variant="danger"
          action={send}
          values={{ ...values, verdict: 'reject' }}
        />
      )}
      <ButtonLink
        href={inboxHref(view, outcomes ? undefined : from)}
        size="lg"
        keyHint="B"
        variant={isOpen ? 'ghost' : 'primary'}
        className={isOpen ? 'ml-auto' : undefined}
      >
        {t('back')}
      </ButtonLink>
    </>
  );

  return (
    <Sheet bar={bar} shown="batch">
      <header className="space-y-1">
        <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
          <h1 ref={heading} tabIndex={-1} className="text-xl font-semibold tracking-tight outline-none">
            {first ? t('title', { count: cards.length }) : t('none.title')}
          </h1>
          {first?.ticket && <RiskBadge risk={first.ticket.risk} />}
        </div>
        <p className="text-soft">
          {first ? (
            <Inert
              text={t('alike', {
                what: [
                  first.action.actorName,
                  first.card.tool,
                  first.card.suggestion && categoryName(first.card.suggestion.category),
                ]
                  .filter(Boolean)
                  .join(' · '),
              })}
            />
          ) : (
            t('none.why')
          )}
        </p>
      </header>
      {outcomes && <Report batch={batch} view={view} outcomes={outcomes} />}
      {keptOut.length > 0 && (
        <Notice title={t('keptOut', { count: keptOut.length })}>
          <ul>
            {keptOut.map(({ id, name, why }) => (
              <li key={id} className="py-0.5">
                <ItemLink view={view} id={id} name={name} /> {t(`why.${why}`)}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {isOpen &&
        cards.map((each) => (
          <BatchItem
            key={each.action.id}
            item={each}
            categories={batch.categories}
            included={!leftOut.includes(each.action.id)}
            onChange={(included) =>
              setLeftOut(included ? leftOut.filter((id) => id !== each.action.id) : [...leftOut, each.action.id])
            }
          />
        ))}
      <Shortcuts />
    </Sheet>
  );
}
