import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ReasonDialog } from '@/components/review/reason-dialog';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import type { FormAction } from '@/components/ui/form-state';
import { Notice } from '@/components/ui/notice';
import type { RunSummary } from '@/lib/evals/runs';

/** Where a change stands that broke a saved case. `accept` is left out for a viewer who may only look. */
export function HeldNotice({ run, accept }: { run: RunSummary; accept?: FormAction<unknown> }): ReactNode {
  const t = useTranslations('evals.held');
  const actorName = useActorName();
  const { id: runId, kind, status, acceptedBy, acceptedReason } = run;
  if (status === 'ran') return null;
  if (status === 'accepted') {
    return (
      <Notice
        role="status"
        title={<Inert text={t('accepted', { name: actorName(acceptedBy ?? ''), reason: acceptedReason ?? '' })} />}
      >
        {t('again', { kind })}
      </Notice>
    );
  }
  if (kind === 'skill') return <Notice tone="warning" title={t('onCard')} />;
  return (
    <Notice
      tone="warning"
      title={t('title', { kind })}
      action={accept && <ReasonDialog kind="acceptCases" size="md" action={accept} values={{ runId }} />}
    >
      {t('what')}
    </Notice>
  );
}
