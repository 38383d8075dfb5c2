import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { sessionHref } from '@/components/links';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { namedTarget } from '@/lib/kernel/connector';
import type { SessionSummary } from '@/lib/views/sessions';
import { SessionOutcome } from './session-outcome';

export function useSessionTitle(): (session: SessionSummary) => string {
  const t = useTranslations('sessions.titles');
  return ({ kind, ticketKey, ticketVersion, action }) =>
    t(kind, {
      key: ticketKey ?? '',
      version: ticketVersion ?? 0,
      last: action ? [action.tool, namedTarget(action)].join(' ').trim() : 'none',
      target: action?.target ?? '',
    });
}

export function SessionTable({
  sessions,
  hrefFor = ({ id }) => sessionHref(id),
}: {
  sessions: SessionSummary[];
  hrefFor?(session: SessionSummary): string;
}): ReactNode {
  const t = useTranslations();
  const titleOf = useSessionTitle();
  const actorName = useActorName();
  return (
    <Table
      stacks
      head={(['session', 'outcome', 'startedBy', 'state', 'when'] as const).map((column) => (
        <Th key={column}>{t(`sessions.columns.${column}`)}</Th>
      ))}
    >
      {sessions.map((session) => (
        <Tr key={session.id}>
          <Td className="min-w-56">
            <RowLink href={hrefFor(session)}>
              <Inert text={titleOf(session)} />
            </RowLink>
          </Td>
          <Td>
            <SessionOutcome session={session} />
          </Td>
          <Td className="text-soft">{actorName(session.actorName)}</Td>
          <Td className="whitespace-nowrap text-soft">{t(`words.session.${session.state}`)}</Td>
          <Td className="whitespace-nowrap text-muted">
            <Time at={session.createdAt} />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
