import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { VersionDiff } from '@/components/tickets/version-diff';
import { Panel } from '@/components/ui/panel';
import type { Background } from '@/lib/views/review';

export function NewerTicket({ ticket, newerTicket }: Pick<Background, 'ticket' | 'newerTicket'>): ReactNode {
  const t = useTranslations('review');
  if (!ticket || !newerTicket) return null;
  return (
    <Panel
      flush
      title={t('ticketChanged', { from: ticket.version, to: newerTicket.version })}
      aside={newerTicket.authorName}
    >
      <VersionDiff before={ticket} after={newerTicket} />
    </Panel>
  );
}
