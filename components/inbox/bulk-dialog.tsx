import { Layers } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { saveDraft } from '@/components/review/drafts';
import { ReasonField } from '@/components/review/reason-field';
import { Button } from '@/components/ui/button';
import { Dialog, DialogActions } from '@/components/ui/dialog';
import { Radio } from '@/components/ui/field';
import type { FormState, ShownProblem } from '@/components/ui/form-state';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { ProgressBar } from '@/components/ui/progress-bar';
import type { BulkOutcome, BulkStep } from '@/lib/inbox/bulk';
import type { Place } from '@/lib/inbox/query';
import { BULK_ACTS_OF, type BulkAct, type InboxView } from '@/lib/kernel/inbox';
import { inboxHref } from './address';
import type { Queue } from './queue';

export interface ShownStep extends Pick<BulkStep, 'outcomes' | 'next'> {
  refused: { id: string; name: string; problem: ShownProblem }[];
  ended?: ShownProblem;
}

export type BulkAction = (order: {
  view: InboxView;
  act: BulkAct;
  reason?: string;
  madeBy: number;
  after?: Place;
  limit?: number;
}) => Promise<FormState<ShownStep>>;

interface Progress extends Pick<ShownStep, 'outcomes' | 'refused'> {
  /** All that were left, of which only the first are listed. */
  left: number;
  state: 'running' | 'finished' | 'stopped';
  problem?: ShownProblem;
}

const OUTCOMES: BulkOutcome[] = ['card', 'stopped', 'written', 'closed', 'gone'];
const LISTED_REFUSALS = 200;
/** The first stretch is short, so that the count moves at once and a mistake can be stopped early. */
const FIRST_ITEMS = 50;
const DRAFT = ['bulk', 'dismiss'] as const;

function after(progress: Progress, { outcomes, refused, ended, next }: ShownStep): Progress {
  return {
    outcomes: Object.fromEntries(
      OUTCOMES.map((each) => [each, (progress.outcomes[each] ?? 0) + (outcomes[each] ?? 0)]),
    ),
    refused: [...progress.refused, ...refused].slice(0, LISTED_REFUSALS),
    left: progress.left + refused.length,
    state: ended ? 'stopped' : next ? 'running' : 'finished',
    problem: ended,
  };
}

function Report({ progress, total, view }: { progress: Progress; total: number; view: InboxView }): ReactNode {
  const t = useTranslations('inbox.bulk');
  const { outcomes, refused, left, state, problem } = progress;
  const done = OUTCOMES.reduce((sum, each) => sum + (outcomes[each] ?? 0), left);
  return (
    <>
      <div role="status" className="space-y-2">
        <p className="font-semibold">{t(`state.${state}`, { done, total })}</p>
        {state === 'running' && <ProgressBar label={t('progress')} done={done} total={total} />}
        <ul className="text-soft">
          {OUTCOMES.filter((each) => outcomes[each]).map((each) => (
            <li key={each}>{t(`outcomes.${each}`, { count: outcomes[each] ?? 0 })}</li>
          ))}
          {left > 0 && <li>{t('left', { count: left, listed: refused.length })}</li>}
        </ul>
      </div>
      <ProblemNotice problem={problem} />
      <ul className="max-h-60 divide-y overflow-y-auto rounded-lg border text-[13px] empty:hidden">
        {refused.map(({ id, name, problem: why }) => (
          <li key={id} className="px-3 py-1.5">
            <a href={inboxHref(view, id)} className="link mr-1.5 font-medium">
              <bdi>{name}</bdi>
            </a>
            <span className="text-soft">{why.detail}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function BulkForm({ queue, action, filters, onChange }: BulkDialogProps & { onChange(): void }): ReactNode {
  const t = useTranslations('inbox.bulk');
  const noAnswer = useTranslations('ui.noAnswer');
  const { view } = queue;
  const acts = BULK_ACTS_OF[view.tab];
  // What the person agrees to is the count that they saw.
  const [{ total, seq }] = useState(() => queue.read().standing);
  const [act, setAct] = useState(acts[0] ?? 'runAgain');
  const [progress, setProgress] = useState<Progress>();
  const [stopping, setStopping] = useState(false);
  const isWanted = useRef(false);
  useEffect(() => () => void (isWanted.current = false), []);

  async function run(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const reason = new FormData(event.currentTarget).get('reason')?.toString();
    const lost: ShownProblem = {
      code: 'unavailable',
      title: noAnswer('title'),
      detail: t('interrupted'),
      next: noAnswer('next'),
    };
    let sum: Progress = { outcomes: {}, refused: [], left: 0, state: 'running' };
    let from: Place | undefined;
    isWanted.current = true;
    setProgress(sum);
    onChange();
    while (sum.state === 'running') {
      const stretch = from ? { after: from } : { limit: FIRST_ITEMS };
      const { value, problem } = await action({ view, act, reason, madeBy: seq, ...stretch }).catch(
        (): FormState<ShownStep> => ({ problem: lost }),
      );
      sum = value ? after(sum, value) : { ...sum, state: 'stopped', problem };
      if (sum.state === 'running' && !isWanted.current) sum = { ...sum, state: 'stopped' };
      from = value?.next ?? undefined;
      setProgress(sum);
    }
    if (sum.state === 'finished') saveDraft(...DRAFT, '');
  }

  // The stretch that is under way goes on to its end.
  function stop(): void {
    isWanted.current = false;
    setStopping(true);
  }

  if (progress) {
    return (
      <div className="space-y-4">
        <Report progress={progress} total={total} view={view} />
        {progress.state === 'running' ? (
          <div className="flex items-center justify-between gap-3">
            <p className="text-xs text-muted">{t('keepOpen')}</p>
            <Button disabled={stopping} onClick={stop}>
              {t(stopping ? 'stopping' : 'stop')}
            </Button>
          </div>
        ) : (
          <DialogActions closeLabel={t('done')} />
        )}
      </div>
    );
  }
  return (
    <form onSubmit={(event) => void run(event)} className="space-y-4">
      <p>{filters ? t('filtered', { total, filters }) : t('all', { total })}</p>
      <fieldset aria-label={t('what')} className="space-y-2.5">
        {acts.map((each) => (
          <Radio
            key={each}
            name="act"
            checked={each === act}
            onChange={() => setAct(each)}
            label={t(`acts.${each}.label`)}
            hint={t(`acts.${each}.hint`)}
          />
        ))}
      </fieldset>
      {act === 'close' && <ReasonField label={t('reason')} about={DRAFT[0]} kind={DRAFT[1]} />}
      <DialogActions>
        <Button type="submit" variant={act === 'close' ? 'danger' : 'primary'}>
          {t(`acts.${act}.submit`, { total })}
        </Button>
      </DialogActions>
    </form>
  );
}

interface BulkDialogProps {
  queue: Queue;
  action: BulkAction;
  /** The view's filters in words, if it has any. */
  filters: string;
}

/** Does one thing to all that a view holds, a stretch at a time, and keeps count. */
export function BulkDialog({
  empty,
  onDone,
  ...props
}: BulkDialogProps & { empty: boolean; onDone(): void }): ReactNode {
  const t = useTranslations('inbox.bulk');
  const hasRun = useRef(false);
  function openOrClose(open: boolean): void {
    if (!open && hasRun.current) onDone();
    hasRun.current = false;
  }
  return (
    <Dialog
      title={t('title')}
      onOpenChange={openOrClose}
      trigger={
        <Button
          variant="ghost"
          size="sm"
          disabled={empty}
          aria-keyshortcuts="M"
          title={`${t('title')} (M)`}
          className="ml-auto"
        >
          <Layers aria-hidden />
          {t('button')}
        </Button>
      }
    >
      <BulkForm {...props} onChange={() => (hasRun.current = true)} />
    </Dialog>
  );
}
