import { ChevronDown, ChevronUp } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';

interface PositionProps {
  previous?: string;
  next?: string;
  /** The item has been dealt with, so moving on is the thing to do. */
  settled: boolean;
}

export function Position({ previous, next, settled }: PositionProps): ReactNode {
  const t = useTranslations('inbox');
  const link = { scroll: false, size: 'lg' } as const;
  return (
    <nav aria-label={t('position')} className="ml-auto flex items-center gap-1">
      {previous && (
        <ButtonLink
          {...link}
          href={previous}
          variant="ghost"
          keyHint="K"
          aria-label={t('previous')}
          title={t('previous')}
          className="px-2!"
        >
          <ChevronUp aria-hidden />
        </ButtonLink>
      )}
      {next && (
        <ButtonLink
          {...link}
          href={next}
          variant={settled ? 'primary' : 'ghost'}
          keyHint="J"
          aria-label={t('next')}
          title={t('next')}
          className={settled ? undefined : 'px-2!'}
        >
          {settled ? t('next') : <ChevronDown aria-hidden />}
        </ButtonLink>
      )}
    </nav>
  );
}
