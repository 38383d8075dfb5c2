import { clsx } from 'clsx';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Diff } from './diff-rows';
import { Inert } from './inert';

const LOOKS = {
  same: { sign: '', row: '', Text: 'span' },
  added: { sign: '+', row: 'bg-success-soft', Text: 'ins' },
  removed: { sign: '−', row: 'bg-danger-soft', Text: 'del' },
} as const;

export function DiffCounts({ diff: { added, removed } }: { diff: Diff }): ReactNode {
  return (
    <span className="font-mono font-semibold">
      <span className="text-success">+{added}</span> <span className="text-danger">−{removed}</span>
    </span>
  );
}

/** Long lines wrap and nothing folds away, so all that is approved is on the page. */
export function DiffView({ diff, prose }: { diff: Diff; prose?: boolean }): ReactNode {
  const t = useTranslations('review.change');
  if (diff.rows.length === 0) return <p className="px-3.5 py-2.5 text-muted">{t('empty')}</p>;
  return (
    <div className={clsx('py-1.5', prose ? 'text-sm/6' : 'font-mono text-xs/5')}>
      {diff.rows.map(({ kind, text, unterminated }, index) => {
        const { sign, row, Text } = LOOKS[kind];
        return (
          <div key={index} className={clsx('flex pr-3.5', row)}>
            <span aria-hidden className="w-7 shrink-0 text-center text-soft select-none">
              {sign}
            </span>
            <Text className="min-h-5 min-w-0 flex-1 whitespace-break-spaces no-underline">
              <Inert text={text} />
            </Text>
            {unterminated && !prose && (
              <span className="shrink-0 self-end pl-3 font-sans text-[11px] text-muted select-none">
                {t('noFinalBreak')}
              </span>
            )}
          </div>
        );
      })}
    </div>
  );
}

export function FileView({ text }: { text: string }): ReactNode {
  return (
    <pre className="px-3.5 py-2.5 font-mono text-xs/5 whitespace-break-spaces">
      <Inert text={text} />
    </pre>
  );
}
