import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { evalRunHref } from '@/components/links';
import { useActorName } from '@/components/text/actor-name';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { RowLink, Table, Td, Th, Tr } from '@/components/ui/table';
import { Time } from '@/components/ui/time';
import type { RunSummary } from '@/lib/evals/runs';

export function RunList({ runs }: { runs: RunSummary[] }): ReactNode {
  const t = useTranslations('evals');
  const nameOf = useActorName();
  return (
    <Table
      stacks
      head={(['run', 'result', 'by', 'when'] as const).map((column) => (
        <Th key={column}>{t(`columns.${column}`)}</Th>
      ))}
    >
      {runs.map(({ id, kind, status, passed, failed, actorName, createdAt }) => (
        <Tr key={id}>
          <Td>
            <RowLink href={evalRunHref(id)}>{t(`kinds.${kind}`)}</RowLink>
          </Td>
          <Td>
            <span className="flex flex-wrap gap-1.5">
              <Badge tone={kind === 'accuracy' ? 'neutral' : failed > 0 ? 'danger' : 'success'}>
                {t(kind === 'accuracy' ? 'runs.measured' : 'runs.counts', { passed, failed })}
              </Badge>
              {status !== 'ran' && <Badge tone={status === 'held' ? 'warning' : 'info'}>{t(`runs.${status}`)}</Badge>}
            </span>
          </Td>
          <Td className="text-soft">
            <Inert text={nameOf(actorName)} />
          </Td>
          <Td className="whitespace-nowrap text-muted">
            <Time at={createdAt} />
          </Td>
        </Tr>
      ))}
    </Table>
  );
}
