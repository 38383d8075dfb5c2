import { ChevronRight, ChevronsLeft } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { hrefOf } from '@/components/links';
import { ButtonLink } from './button';

interface PagerProps {
  path: string;
  /** The filters, which every page keeps. */
  query?: Record<string, string | undefined>;
  /** The cursor of the page that is shown; the first has none. */
  cursor?: string;
  nextCursor: string | null | undefined;
}

/** A cursor leads only forwards, so the way back is the browser's, or to the first page. */
export function Pager({ path, query, cursor, nextCursor }: PagerProps): ReactNode {
  const t = useTranslations('ui.pager');
  if (!cursor && !nextCursor) return null;

  const hrefAt = (at?: string): string => hrefOf(path, { ...query, cursor: at });

  return (
    <nav aria-label={t('label')} className="flex items-center gap-2">
      {cursor && (
        <ButtonLink href={hrefAt()} size="sm">
          <ChevronsLeft aria-hidden />
          {t('first')}
        </ButtonLink>
      )}
      {nextCursor && (
        <ButtonLink href={hrefAt(nextCursor)} rel="next" size="sm" className="ml-auto">
          {t('next')}
          <ChevronRight aria-hidden />
        </ButtonLink>
      )}
    </nav>
  );
}
