import { clsx } from 'clsx';
import { Circle, CircleCheck, CircleMinus, CircleX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import type { Check, SawId } from '@/lib/lab/checks/check';

const MARKS = {
  pass: { Icon: CircleCheck, colour: 'text-success' },
  todo: { Icon: Circle, colour: 'text-control' },
  fail: { Icon: CircleX, colour: 'text-danger' },
  miss: { Icon: CircleMinus, colour: 'text-warning' },
};

export function StatusMark({ status, className }: { status: Check['status']; className?: string }): ReactNode {
  const t = useTranslations('lab.status');
  const { Icon, colour } = MARKS[status];
  return (
    <Icon
      role="img"
      aria-hidden={false}
      aria-label={t(status)}
      className={clsx('size-4 shrink-0', colour, className)}
    />
  );
}

/** What a check or a probe saw. It can quote a learner, so it stays text. */
export function Saw({ saw, values }: { saw: string; values?: Check['values'] }): ReactNode {
  const t = useTranslations('lab.saw');
  return <Inert text={t(saw as SawId, values)} />;
}

export function CheckList({ checks }: { checks: Check[] }): ReactNode {
  const t = useTranslations('lab.checks');
  return (
    <ul className="space-y-1.5 text-[13px]">
      {checks.map(({ id, status, saw, values }, index) => (
        <li key={index} data-check={id} data-status={status} className="flex gap-2">
          <StatusMark status={status} className="mt-0.5" />
          <div className="min-w-0">
            <p className={status === 'pass' ? 'text-soft' : undefined}>{t(id)}</p>
            {saw && (
              <p className={status === 'fail' ? 'text-danger' : 'text-muted'}>
                <Saw saw={saw} values={values} />
              </p>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
