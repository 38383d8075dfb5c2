import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/notice';
import type { AppliedPolicy } from '@/lib/harness/apply-policy';

export function AppliedNotice({ applied }: { applied: AppliedPolicy }): ReactNode {
  const t = useTranslations('policy');
  return (
    <Notice
      role="status"
      tone="success"
      title={t(applied.changed ? 'applied' : 'unchanged', { version: applied.version, stale: applied.staleActions })}
    />
  );
}
