import { Check, Ellipsis, Info } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import type { InboxRow } from '@/lib/views/inbox-row';
import type { Outcome, Queue, QueueState } from './queue';
import { isTakenByAnother } from './rows';

/** Who got there first, if someone other than the viewer has dealt with it. */
export function useDecidedFirst(viewer: string): (row: InboxRow) => string | undefined {
  const t = useTranslations('inbox');
  return (row) =>
    isTakenByAnother(row, viewer)
      ? t('decidedFirst', { name: row.by ?? '', state: row.action?.state ?? 'other' })
      : undefined;
}

interface OutcomesProps {
  queue: Queue;
  state: QueueState;
  viewer: string;
}

/** The latest thing that the reviewer did, once its card has left the screen. */
export function LatestOutcome({ queue, state: { outcomes, selected }, viewer }: OutcomesProps): ReactNode {
  const t = useTranslations('inbox.outcome');
  const decidedFirst = useDecidedFirst(viewer);
  const latest = outcomes.at(-1);

  function wordsOf({ row, act, sending, problem, first }: Outcome): string | undefined {
    if (sending) return t('sending');
    if (first || problem) return first ? decidedFirst(row) : undefined;
    if (act !== 'decide') return t(`did.${act}`);
    const state = row.action?.state ?? 'other';
    if (state === 'pending' && row.action?.approvals.mine) return t('approvalAdded');
    if (state === 'done' && row.tool === 'write_result') return t('written');
    return t('other', { state });
  }

  const words = latest && latest.row.id !== selected ? wordsOf(latest) : undefined;
  // Not a spinner: drawing its frames would delay the answer that it waits for.
  const Icon = latest?.sending ? Ellipsis : latest?.first ? Info : Check;
  return (
    <div role="status" aria-label={t('label')} className="flex min-w-0 flex-1 justify-end">
      {latest && words && (
        <Button
          variant="ghost"
          size="sm"
          keyHint="P"
          className="min-w-0 shrink! font-normal"
          onClick={() => queue.select(latest.row.id)}
        >
          <Icon aria-hidden className={latest.sending ? undefined : latest.first ? 'text-accent' : 'text-success'} />
          <span className="truncate">
            <bdi className="font-medium text-ink">{latest.row.name}</bdi> {words}
          </span>
        </Button>
      )}
    </div>
  );
}

/** What went wrong after its card had left the screen. Each stays until it has been opened. */
export function Setbacks({ queue, state: { outcomes } }: Omit<OutcomesProps, 'viewer'>): ReactNode {
  const t = useTranslations('inbox.outcome');
  return (
    <div className="max-h-[30%] shrink-0 space-y-2 overflow-y-auto px-4 pt-3 empty:hidden md:px-6">
      {outcomes.map(
        ({ row, problem }, index) =>
          problem && (
            <Notice
              key={row.id}
              role="alert"
              tone="danger"
              title={`${row.name}: ${problem.title}`}
              action={
                <Button
                  size="sm"
                  keyHint={outcomes.findIndex((each) => each.problem) === index ? 'W' : undefined}
                  onClick={() => queue.select(row.id)}
                >
                  {t('open')}
                </Button>
              }
            >
              {problem.detail}
            </Notice>
          ),
      )}
    </div>
  );
}
