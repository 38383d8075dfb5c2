import {
  Ban,
  Check,
  CircleDot,
  CircleHelp,
  Clock,
  Hand,
  LoaderCircle,
  MessageCircleQuestionMark,
  OctagonAlert,
  RefreshCw,
  Undo2,
  X,
  type LucideIcon,
} from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { Tone } from '@/components/ui/tone';
import type { StopReason } from '@/lib/kernel/gates';
import type { ActionState } from '@/lib/kernel/records';
import type { Risk } from '@/lib/kernel/ticket';

const RISK_TONES = { low: 'neutral', medium: 'warning', high: 'danger' } as const;

const STATE_LOOKS: Record<ActionState, [Tone, LucideIcon]> = {
  pending: ['info', CircleDot],
  needs_info: ['info', MessageCircleQuestionMark],
  applying: ['info', LoaderCircle],
  done: ['success', Check],
  failed: ['danger', X],
  unknown: ['danger', CircleHelp],
  rejected: ['neutral', Ban],
  expired: ['warning', Clock],
  stale: ['warning', RefreshCw],
  withdrawn: ['neutral', X],
  taken_over: ['neutral', Hand],
  rolled_back: ['neutral', Undo2],
};

export function RiskBadge({ risk }: { risk: Risk | null }): ReactNode {
  const t = useTranslations('words.risk');
  return <Badge tone={risk ? RISK_TONES[risk] : 'neutral'}>{t(risk ?? 'none')}</Badge>;
}

export function StateBadge({ state }: { state: ActionState }): ReactNode {
  const t = useTranslations('words.state');
  const [tone, Icon] = STATE_LOOKS[state];
  return (
    <Badge tone={tone}>
      <Icon aria-hidden />
      {t(state)}
    </Badge>
  );
}

export function StopBadge({ reason, cleared }: { reason: StopReason; cleared?: boolean }): ReactNode {
  const t = useTranslations('words.stop');
  return (
    <Badge tone={cleared ? 'neutral' : 'danger'}>
      <OctagonAlert aria-hidden />
      {t(reason)}
    </Badge>
  );
}
