import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';

/** Beside a choice of tier: the agents that the choice does not reach. */
export function OwnTiers({ agents }: { agents: string[] }): ReactNode {
  const t = useTranslations('policy');
  if (agents.length === 0) return null;
  return (
    <span className="text-[13px] font-medium text-warning">
      <Inert text={t('ownTiers', { agents: agents.join(', '), count: agents.length })} />
    </span>
  );
}
