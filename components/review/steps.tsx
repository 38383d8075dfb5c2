import { Check, CircleDot, EyeOff, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { ActionState } from '@/lib/kernel/records';
import type { Review } from '@/lib/views/review';
import type { StopView } from '@/lib/views/stop';

type Status = 'done' | 'current' | 'unseen' | 'ended' | 'ahead';
type Step = [name: 'read' | 'classify' | 'suggest' | 'request' | 'confirm' | 'write', status: Status];

const LOOKS = {
  done: { tone: 'success', Icon: Check },
  current: { tone: 'info', Icon: CircleDot },
  unseen: { tone: 'neutral', Icon: EyeOff },
  ended: { tone: 'danger', Icon: X },
  ahead: { tone: 'neutral', Icon: undefined },
} as const;

const LAST_TWO: Record<ActionState, [confirm: Status, write: Status]> = {
  pending: ['current', 'ahead'],
  needs_info: ['current', 'ahead'],
  rejected: ['ended', 'ahead'],
  expired: ['ended', 'ahead'],
  stale: ['ended', 'ahead'],
  withdrawn: ['ended', 'ahead'],
  applying: ['done', 'current'],
  unknown: ['done', 'current'],
  failed: ['done', 'ended'],
  taken_over: ['done', 'ended'],
  done: ['done', 'done'],
  rolled_back: ['done', 'done'],
};

function seen(observed: boolean): Status {
  return observed ? 'done' : 'unseen';
}

export function stepsOfReview({ action, card, observed, decisions }: Review): Step[] {
  const [confirm, write] = LAST_TWO[action.state];
  const first: Step[] = card.ticket
    ? [
        ['read', seen(observed.read)],
        ['classify', seen(observed.classify)],
        ['suggest', 'done'],
      ]
    : [['request', 'done']];
  // An automatic action had no confirmation, and must not look as if it had.
  const asked: Step[] = confirm === 'done' && decisions.length === 0 ? [] : [['confirm', confirm]];
  return [...first, ...asked, ...(card.scope.length > 0 ? [['write', write] satisfies Step] : [])];
}

export function stepsOfStop({ stop, observed }: StopView): Step[] {
  const rest: Step[] = [
    ['confirm', 'ahead'],
    ['write', 'ahead'],
  ];
  if (!stop.held?.ticket) return [['request', 'ended'], ...rest];
  const suggested = stop.held.suggestion !== undefined;
  return [
    ['read', seen(observed.read)],
    ['classify', suggested ? seen(observed.classify) : 'ended'],
    ['suggest', suggested ? 'ended' : 'ahead'],
    ...rest,
  ];
}

export function Steps({ steps }: { steps: Step[] }): ReactNode {
  const t = useTranslations('review.steps');
  return (
    <ol aria-label={t('label')} className="flex flex-wrap items-center gap-y-1.5">
      {steps.map(([name, status]) => {
        const { tone, Icon } = LOOKS[status];
        return (
          <li
            key={name}
            aria-current={status === 'current' ? 'step' : undefined}
            className="flex items-center not-last:after:mx-1.5 not-last:after:h-px not-last:after:w-3 not-last:after:bg-line-strong"
          >
            <Badge tone={tone}>
              {Icon && <Icon aria-hidden />}
              {t(name)}
              <span className={status === 'unseen' ? 'font-normal' : 'sr-only'}>· {t(`status.${status}`)}</span>
            </Badge>
          </li>
        );
      })}
    </ol>
  );
}
