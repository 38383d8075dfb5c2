import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Share } from '@/lib/lab/debrief';

interface BarProps extends Share {
  label?: ReactNode;
  note?: ReactNode;
  good?: boolean;
}

/** One row of a bar chart. The figure is written beside it, so the bar only repeats it. */
export function Bar({ label, note, count, of, good }: BarProps): ReactNode {
  const t = useTranslations('teach.board');
  return (
    <div className="space-y-1">
      <div className="flex items-baseline justify-between gap-4">
        <p className="min-w-0 font-medium">{label}</p>
        <p className="shrink-0 font-semibold tabular-nums">{t('share', { count, of })}</p>
      </div>
      <div aria-hidden className="h-[0.85em] overflow-hidden rounded bg-active">
        <div
          className={clsx('h-full rounded', good ? 'bg-success' : 'bg-danger')}
          style={{ width: `${of > 0 ? (100 * count) / of : 0}%` }}
        />
      </div>
      {note && <p className="text-[13px] text-muted">{note}</p>}
    </div>
  );
}
