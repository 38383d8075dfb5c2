import { Inbox, ListFilter } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/components/ui/button';
import { EmptyState } from '@/components/ui/empty-state';
import type { Actor } from '@/lib/kernel/context';
import type { InboxView } from '@/lib/kernel/inbox';
import { can } from '@/lib/kernel/roles';
import { inboxHref } from './address';
import { filtersOf, unfiltered } from './filters';

export function Nothing({ view, viewer }: { view: InboxView; viewer: Actor }): ReactNode {
  const t = useTranslations('inbox');
  const why = filtersOf(view).length > 0 ? 'filtered' : view.tab;
  const ways = {
    filtered: <ButtonLink href={inboxHref(unfiltered(view))}>{t('filter.clear')}</ButtonLink>,
    review: (
      <>
        <ButtonLink href="/tickets" variant="primary">
          {t('empty.toTickets')}
        </ButtonLink>
        {can(viewer, 'administer') && <ButtonLink href="/connect">{t('empty.toConnect')}</ButtonLink>}
      </>
    ),
  };
  return (
    <EmptyState
      as="h1"
      icon={why === 'filtered' ? <ListFilter /> : <Inbox />}
      title={t(`empty.${why}.title`)}
      className="flex-1"
      action={(why === 'filtered' || why === 'review') && ways[why]}
    >
      {t(`empty.${why}.how`)}
    </EmptyState>
  );
}
