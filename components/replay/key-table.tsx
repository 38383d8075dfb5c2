import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { hrefOf } from '@/components/links';
import { StateBadge, StopBadge } from '@/components/review/badges';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import { namedTarget } from '@/lib/kernel/connector';
import type { KeySummary } from '@/lib/views/keys';

export function KeyTable({ keys }: { keys: KeySummary[] }): ReactNode {
  const t = useTranslations('replay.columns');
  const actorName = useActorName();
  return (
    <Table
      stacks
      head={(['key', 'owner', 'for', 'now', 'when'] as const).map((column) => (
        <Th key={column}>{t(column)}</Th>
      ))}
    >
      {keys.map(({ key, actorId, seq, owner, ticketKey, tool, target, state, stop, askedAt, startedAt }) => (
        <Tr key={seq}>
          <Td className="min-w-48">
            <RowLink href={hrefOf('/replay', { key, actor: actorId })} className="font-mono text-[13px]">
              <Inert text={key} />
            </RowLink>
          </Td>
          <Td className="text-soft">{actorName(owner)}</Td>
          <Td className="min-w-40 text-soft">
            <Inert text={namedTarget({ tool, target }) ?? tool ?? ticketKey ?? ''} />
          </Td>
          <Td>{state ? <StateBadge state={state} /> : stop && <StopBadge reason={stop} />}</Td>
          <Td className="whitespace-nowrap text-muted">
            <Time at={askedAt ?? startedAt} />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
