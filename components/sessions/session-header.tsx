import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { ticketHref } from '@/components/links';
import { strong } from '@/components/review/frame';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Copyable } from '@/components/ui/copy';
import { PageHeader } from '@/components/ui/page';
import { Time } from '@/components/ui/time';
import type { SessionSummary } from '@/lib/views/sessions';
import { outcomeHref, SessionOutcome } from './session-outcome';
import { useSessionTitle } from './session-table';

/** `children` are further buttons. */
export function SessionHeader({ session, children }: { session: SessionSummary; children?: ReactNode }): ReactNode {
  const t = useTranslations();
  const titleOf = useSessionTitle();
  const actorName = useActorName();
  const stopped = session.stop && !session.stop.resolution;
  return (
    <PageHeader
      back={{ href: '/sessions', label: t('shell.nav.sessions') }}
      title={<Inert text={titleOf(session)} />}
      badges={
        <>
          <SessionOutcome session={session} />
          {session.name && (
            <Badge>
              <Inert text={session.name} />
            </Badge>
          )}
          {session.state !== 'active' && <Badge>{t(`words.session.${session.state}`)}</Badge>}
        </>
      }
      description={
        <>
          {t.rich('sessions.startedBy', {
            name: actorName(session.actorName),
            b: strong,
            time: () => <Time at={session.createdAt} format="absolute" />,
          })}{' '}
          · <Copyable text={session.id} />
        </>
      }
      actions={
        <>
          {children}
          {session.ticketKey && (
            <ButtonLink href={ticketHref(session.ticketKey)}>{t('sessions.openTicket')}</ButtonLink>
          )}
          {(stopped || session.action) && (
            <ButtonLink href={outcomeHref(session)} variant="primary">
              {t(stopped ? 'sessions.openStop' : 'sessions.openCard')}
            </ButtonLink>
          )}
        </>
      }
    />
  );
}
