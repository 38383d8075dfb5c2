import { clsx } from 'clsx';
import { Check } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';

interface StepProps {
  number: number;
  title: string;
  done: boolean;
  children: ReactNode;
}

export function Step({ number, title, done, children }: StepProps): ReactNode {
  const t = useTranslations('connect');
  return (
    <li className="group grid grid-cols-[1.5rem_minmax(0,1fr)] gap-x-3">
      <span
        className={clsx(
          'grid size-6 place-items-center rounded-full border text-xs font-semibold tabular-nums',
          done ? 'border-success-line bg-success-soft text-success' : 'border-line-strong text-soft',
        )}
      >
        {done ? <Check role="img" aria-label={t('done')} className="size-3.5 stroke-[2.5]" /> : number}
      </span>
      <h2 className="self-center font-semibold">{title}</h2>
      <span aria-hidden className="mx-auto my-1.5 hidden w-px bg-line group-last:invisible sm:block" />
      <div className="col-span-2 space-y-3 pt-2.5 pb-7 group-last:pb-0 sm:col-span-1">{children}</div>
    </li>
  );
}
