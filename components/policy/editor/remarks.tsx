import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, LoaderCircle, TriangleAlert } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { LineLink, type GoesToLines } from './line-link';
import type { Review } from './use-review';

const LOOKS = {
  error: { Icon: CircleAlert, colour: 'text-danger' },
  warning: { Icon: TriangleAlert, colour: 'text-warning' },
  clean: { Icon: CircleCheck, colour: 'text-success' },
  checking: { Icon: LoaderCircle, colour: 'animate-spin text-muted' },
};

function Mark({ kind, label }: { kind: keyof typeof LOOKS; label?: string }): ReactNode {
  const { Icon, colour } = LOOKS[kind];
  return (
    <Icon role={label && 'img'} aria-label={label} aria-hidden={!label} className={clsx('size-4 shrink-0', colour)} />
  );
}

export function Remarks({ review: { remarks, linted }, goTo }: GoesToLines & { review: Review }): ReactNode {
  const t = useTranslations('policy.editor');
  if (linted && !remarks) return null;
  const errors = remarks?.filter(({ severity }) => severity === 'error').length ?? 0;
  const warnings = (remarks?.length ?? 0) - errors;
  const worst = errors > 0 ? 'error' : warnings > 0 ? 'warning' : 'clean';
  return (
    <section aria-label={t('problems')} aria-busy={!linted} className="border-t">
      <p role="status" className="flex h-9 items-center gap-2 bg-subtle px-3.5 text-[13px] font-medium">
        <Mark kind={linted ? worst : 'checking'} />
        {remarks ? t(worst === 'clean' ? 'clean' : 'counts', { errors, warnings }) : t('checking')}
      </p>
      <ul className="divide-y border-t empty:hidden">
        {remarks?.map(({ line, severity, detail, next }, index) => (
          <li key={index} className="flex items-start gap-2 px-3.5 py-1.5 text-[13px]">
            <span className="pt-1">
              <Mark kind={severity} label={t(severity)} />
            </span>
            <p className="min-w-0 flex-1 py-0.5">
              <Inert text={detail} /> <span className="text-muted">{next}</span>
            </p>
            <LineLink line={line} goTo={goTo} />
          </li>
        ))}
      </ul>
    </section>
  );
}
