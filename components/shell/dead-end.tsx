import { Lock, SearchX } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';

const ICONS = { notFound: <SearchX />, forbidden: <Lock /> };

/** A page that cannot be shown, why, and the way out. */
export function DeadEnd({ why }: { why: keyof typeof ICONS }): ReactNode {
  const t = useTranslations('errors');
  return (
    <EmptyState
      as="h1"
      className="min-h-[70dvh]"
      icon={ICONS[why]}
      title={t(`${why}.title`)}
      action={<ButtonLink href="/">{t('home')}</ButtonLink>}
    >
      {t(`${why}.body`)}
    </EmptyState>
  );
}
