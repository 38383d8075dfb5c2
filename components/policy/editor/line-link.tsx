import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';

export interface GoesToLines {
  goTo(line: number): void;
}

export function LineLink({ line, goTo }: GoesToLines & { line: number }): ReactNode {
  const t = useTranslations('policy.editor');
  return (
    <button
      type="button"
      onClick={() => goTo(line)}
      className="link min-h-6 shrink-0 rounded text-xs whitespace-nowrap text-soft tabular-nums"
    >
      {t('line', { line })}
    </button>
  );
}
