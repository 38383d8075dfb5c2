import { Tag } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import type { Policy } from '@/lib/policy/policy';
import type { Tier } from '@/lib/policy/schema';

export function ModeBadge({ mode }: Pick<Policy, 'mode'>): ReactNode {
  const t = useTranslations('policy.modes');
  return <Badge tone={mode === 'confirm_writes' ? 'success' : 'warning'}>{t(mode)}</Badge>;
}

export function TierBadge({ tier, effect }: { tier: Tier; effect?: 'read' | 'write' }): ReactNode {
  const t = useTranslations('policy.tiers');
  const tones = { absent: 'neutral', approval: 'info', auto: effect === 'write' ? 'warning' : 'success' } as const;
  return <Badge tone={tones[tier]}>{t(tier)}</Badge>;
}

export function Labels({ labels }: { labels: string[] }): ReactNode {
  return labels.map((label) => (
    <span key={label} className="inline-flex items-center gap-1 rounded border px-1.5 text-xs/5 text-soft">
      <Tag aria-hidden className="size-3 shrink-0" />
      <Inert text={label} />
    </span>
  ));
}
