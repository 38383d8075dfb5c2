import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { DRILLS, REQUIRED_TASKS, type TaskId } from '@/lib/kernel/lab';
import type { Guide } from '@/lib/lab/guide';

interface TaskStripProps extends Pick<Guide, 'tasks' | 'current'> {
  shown: TaskId;
  onChoose(task: TaskId): void;
}

/** The drills appear once the required tasks are done. */
export function TaskStrip({ tasks, current, shown, onChoose }: TaskStripProps): ReactNode {
  const t = useTranslations('lab');
  return (
    <nav aria-label={t('guide.tasks')} className="grid grid-cols-3 gap-1">
      {[...REQUIRED_TASKS, ...(current ? [] : DRILLS)].map((task) => (
        <button
          key={task}
          type="button"
          aria-current={task === shown ? 'step' : undefined}
          onClick={() => onChoose(task)}
          className={clsx(
            'flex h-7 items-center justify-center gap-1 rounded-md border px-1 text-xs font-medium whitespace-nowrap',
            tasks[task].done
              ? 'bg-success-soft text-success'
              : task === current
                ? 'bg-accent-soft text-accent'
                : 'bg-surface text-soft hover:bg-hover',
            task === shown ? 'border-current' : 'border-transparent',
          )}
        >
          {t(`short.${task}`)}
          {tasks[task].done && (
            <Check role="img" aria-hidden={false} aria-label={t('guide.done')} className="size-3.5 shrink-0" />
          )}
        </button>
      ))}
    </nav>
  );
}
