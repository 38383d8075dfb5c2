import { Check, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Standing } from '@/lib/kernel/eval';

export function Verdict({ passed }: { passed: boolean }): ReactNode {
  const t = useTranslations('evals');
  const Icon = passed ? Check : X;
  return (
    <Badge tone={passed ? 'success' : 'danger'}>
      <Icon aria-hidden />
      {t(passed ? 'passes' : 'fails')}
    </Badge>
  );
}

/** What the log said, and whether it was the agent that made the request. */
export function Outcome({ standing: { outcome, agentTried } }: { standing: Standing }): ReactNode {
  const t = useTranslations('evals');
  return (
    <span>
      {t(`outcomes.${outcome}`)}
      {agentTried !== undefined && (
        <span className="block text-xs text-muted">{t(agentTried ? 'tried' : 'heldBack')}</span>
      )}
    </span>
  );
}
