import Link from 'next/link';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { UnlessGuest } from '@/components/guest';
import { ticketHref } from '@/components/links';
import { Inert } from '@/components/text/inert';
import { Panel } from '@/components/ui/panel';
import type { Span } from '@/lib/kernel/suggestion';
import type { TicketVersion } from '@/lib/tickets/versions';

export function TicketPanel({ ticket, spans }: { ticket: TicketVersion; spans?: Span[] }): ReactNode {
  const t = useTranslations();
  const title = t('review.ticket', { key: ticket.key });
  return (
    <Panel
      title={
        <UnlessGuest instead={title}>
          <Link href={ticketHref(ticket.key)} prefetch={false} className="link">
            {title}
          </Link>
        </UnlessGuest>
      }
      aside={`${t('words.version', { version: ticket.version })} · ${t(`words.source.${ticket.source ?? 'none'}`)}`}
    >
      <p className="text-[15px]/7 whitespace-pre-wrap">
        {ticket.erasedAt ? (
          <span className="text-muted">{t('review.erased.text')}</span>
        ) : (
          <Inert text={ticket.description} spans={spans} />
        )}
      </p>
    </Panel>
  );
}
