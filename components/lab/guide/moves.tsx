import { usePathname, useSearchParams } from 'next/navigation';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ActionButton } from '@/components/ui/action-button';
import { ButtonLink } from '@/components/ui/button';
import type { Move } from '@/lib/lab/checks/check';
import { minutesAndSeconds, useServerTime } from '../clock';
import type { GuideActions } from './guide-actions';

export function Moves({ moves, actions, quiet }: { moves: Move[]; actions: GuideActions; quiet?: boolean }): ReactNode {
  const t = useTranslations('lab.moves');
  const path = usePathname();
  const query = useSearchParams().toString();
  return moves
    .filter(({ href }) => href !== (query ? `${path}?${query}` : path))
    .map(({ id, href, values }, index) => {
      // A real choice must not look as if one answer were the expected one.
      const variant = index === 0 && !quiet && id !== 'retrySameKey' ? 'primary' : 'secondary';
      return href ? (
        <ButtonLink key={id} href={href} variant={variant} className="max-w-full">
          <span className="truncate">{t(id, values)}</span>
        </ButtonLink>
      ) : (
        <ActionButton key={id} action={actions[id as keyof GuideActions]} values={values} variant={variant}>
          {t(id, values)}
        </ActionButton>
      );
    });
}

/** The way on when a partner has gone, or does not answer. */
export function TakeBack({
  actionId,
  from,
  now,
  actions,
}: {
  actionId: string;
  from: number;
  now: number;
  actions: GuideActions;
}): ReactNode {
  const t = useTranslations('lab.guide');
  const leftMs = from - useServerTime(now);
  if (leftMs > 0)
    return (
      <p className="w-full text-xs text-muted tabular-nums">{t('aloneIn', { time: minutesAndSeconds(leftMs) })}</p>
    );
  return <Moves quiet moves={[{ id: 'reviewAlone', values: { actionId } }]} actions={actions} />;
}
