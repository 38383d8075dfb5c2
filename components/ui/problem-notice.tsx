import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { ShownProblem } from './form-state';
import { Notice } from './notice';

/** What failed, what was seen, and what to do next. */
export function ProblemNotice({ problem, className }: { problem?: ShownProblem; className?: string }): ReactNode {
  const t = useTranslations('ui');
  if (!problem) return null;
  // A slip in one field is put right on the spot, and nobody needs to look it up.
  const traceId = problem.field ? undefined : problem.traceId;
  return (
    <Notice role="alert" tone="danger" title={problem.title} data-code={problem.code} className={className}>
      <p>{problem.detail}</p>
      <p className="text-soft">{problem.next}</p>
      {problem.href && (
        // In a tab of its own, so that what was typed here stays.
        <a href={problem.href} target="_blank" className="link">
          {t('openInTab')}
        </a>
      )}
      {traceId && (
        <p className="text-xs text-muted">
          {t('trace')} <code className="select-all">{traceId}</code>
        </p>
      )}
    </Notice>
  );
}
