import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import { useMemo, type ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { ButtonLink } from '@/components/ui/button';
import { ProblemNotice } from '@/components/ui/problem-notice';
import { ProgressBar } from '@/components/ui/progress-bar';
import { useDraftCategoryName } from '../category-name';
import type { RulesActions } from '../rules-actions';
import { useEditor } from '../use-editor';
import { useTrial } from './use-trial';

/** Classifying many tickets costs more than classifying one, so it waits until the typing has stopped. */
const PAUSE_MS = 500;

interface FitProps extends Required<Pick<RulesActions, 'fitRules'>> {
  picked: string;
  onPick(key: string): void;
}

/** How the draft does on the newest tickets, with each one that it misses a click away from the bench. */
export function Fit({ fitRules, picked, onPick }: FitProps): ReactNode {
  const t = useTranslations('rules.fit');
  const { changes, checked } = useEditor();
  const nameOf = useDraftCategoryName();
  const isDraft = changes.length > 0;
  const question = useMemo(
    () => (checked.mistakes.length > 0 ? undefined : { pack: checked.pack, isDraft }),
    [checked, isDraft],
  );
  // The list is what a new rule is written from, so it stays while that rule is unfinished.
  const trial = useTrial(question, ({ pack, isDraft }) => fitRules(isDraft ? pack : undefined), {
    pauseMs: PAUSE_MS,
    keeps: true,
  });
  if (!trial?.value?.tried) return trial?.problem && <ProblemNotice problem={trial.problem} className="m-3.5" />;

  const { tried, misses } = trial.value;
  const disagreeing = misses.filter(({ kind }) => kind === 'differs').length;
  const count = tried - misses.length + disagreeing;
  const title = t('title', { count, tried });
  function named(id: string | undefined): string {
    const category = trial?.question.pack.categories.find((each) => each.id === id);
    return category ? nameOf(category) : '';
  }

  return (
    <section aria-label={t('label')} aria-busy={trial.question !== question} className="border-t">
      <div className="space-y-2 px-3.5 py-3">
        <h3 className="text-[13px] font-semibold">{title}</h3>
        <ProgressBar label={title} done={count} total={tried} />
        {disagreeing > 0 && <p className="text-[13px] text-warning">{t('disagree', { count: disagreeing })}</p>}
        {misses.length > 0 && <p className="text-xs text-muted">{t('next')}</p>}
        {!isDraft && (
          <ButtonLink href="/tickets" size="sm">
            {t('toTickets')}
          </ButtonLink>
        )}
      </div>
      <ul className="max-h-96 divide-y overflow-y-auto border-t empty:hidden">
        {misses.map(({ key, summary, kind, given, labelled }) => (
          <li key={key}>
            <button
              type="button"
              aria-current={key === picked}
              className={clsx(
                'w-full px-3.5 py-2 text-left text-[13px] -outline-offset-2 hover:bg-hover',
                key === picked && 'bg-accent-soft',
              )}
              onClick={() => onPick(key)}
            >
              <span className="line-clamp-3">
                <Inert text={summary} />
              </span>
              <span className="text-xs text-muted">
                <Inert
                  text={[
                    t(kind, { given: named(given) }),
                    ...(labelled ? [t('labelled', { label: named(labelled) })] : []),
                  ].join(' · ')}
                />
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
