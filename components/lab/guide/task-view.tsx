import { Lightbulb } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, type ReactNode } from 'react';
import { ActionButton } from '@/components/ui/action-button';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { FormDialog } from '@/components/ui/form-dialog';
import type { TaskId } from '@/lib/kernel/lab';
import type { TaskProgress } from '@/lib/lab/progress';
import { CheckList } from '../checks';
import type { GuideActions, Lessons } from './guide-actions';

interface TaskProps {
  task: TaskId;
  lesson: Lessons[TaskId];
  progress: TaskProgress;
}

const HEADING = 'mb-1.5 text-xs font-semibold text-muted';

/** The idea, the steps, and what the server has seen so far. */
export function TaskView({ lesson, progress: { checks, done, helped, kept, hints } }: TaskProps): ReactNode {
  const t = useTranslations('lab.guide');
  const checked = useRef<HTMLElement>(null);
  const hinted = useRef<HTMLDivElement>(null);
  const seen = JSON.stringify(checks);
  const shown = useRef({ seen, hints });
  // On a low screen, a check that failed before this page was loaded would otherwise be out of sight.
  useEffect(() => {
    checked.current?.querySelector('[data-status=fail]')?.scrollIntoView({ block: 'nearest' });
  }, []);
  // The lesson is long, and what has just changed is below it.
  useEffect(() => {
    if (shown.current.hints !== hints) hinted.current?.scrollIntoView({ block: 'end', behavior: 'smooth' });
    else if (shown.current.seen !== seen) checked.current?.scrollIntoView({ block: 'nearest', behavior: 'smooth' });
    shown.current = { seen, hints };
  }, [seen, hints]);

  return (
    <div className="space-y-4">
      <div className="space-y-2">
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="text-base font-semibold tracking-tight">{lesson.title}</h2>
          {done && (
            <Badge tone={helped ? 'warning' : 'success'}>{t(kept ? 'kept' : helped ? 'doneHelped' : 'done')}</Badge>
          )}
        </div>
        {lesson.idea.map((paragraph) => (
          <p key={paragraph} className="text-[13px]/5 text-soft">
            {paragraph}
          </p>
        ))}
      </div>
      <section>
        <h3 className={HEADING}>{t('steps')}</h3>
        <ol className="list-decimal space-y-1 pl-5 text-[13px]/5 marker:font-semibold marker:text-muted">
          {lesson.steps.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ol>
      </section>
      <section ref={checked} aria-live="polite" className="scroll-my-3 rounded-lg border bg-surface p-3">
        <h3 className={HEADING}>{t('checks')}</h3>
        <CheckList checks={checks} />
      </section>
      <div ref={hinted} aria-live="polite" className="scroll-my-3 space-y-2 text-[13px]/5">
        {lesson.hints.slice(0, done ? 0 : hints).map((hint, index) => (
          <p key={hint} className="rounded-lg bg-accent-soft px-3 py-2">
            <strong className="mr-1.5 font-semibold text-accent">{t('hintNumber', { number: index + 1 })}</strong>
            {hint}
          </p>
        ))}
        {lesson.answer && (
          <p className="rounded-lg bg-warning-soft px-3 py-2">
            <strong className="block font-semibold text-warning">{t('modelAnswer')}</strong>
            {lesson.answer}
          </p>
        )}
      </div>
    </div>
  );
}

export function Help({ task, lesson, progress: { hints }, actions }: TaskProps & { actions: GuideActions }): ReactNode {
  const t = useTranslations('lab.guide');
  return (
    <>
      {hints < lesson.hints.length && (
        <ActionButton action={actions.showHint} values={{ task }} variant="ghost" size="sm">
          <Lightbulb aria-hidden />
          {t('hint', { count: hints })}
        </ActionButton>
      )}
      <FormDialog
        trigger={
          <Button variant="ghost" size="sm">
            {t('showMe')}
          </Button>
        }
        title={t('showMeTitle')}
        description={t('showMeText')}
        action={actions.showMe}
        values={{ task }}
        submitLabel={t('showMe')}
      />
    </>
  );
}
