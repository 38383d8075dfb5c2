import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { RiskBadge } from '@/components/review/badges';
import { Inert } from '@/components/text/inert';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { ImportSummary } from './exchange';

/** The first tickets, as they would be stored. */
export function FirstTickets({ tickets: { count, first } }: Pick<ImportSummary, 'tickets'>): ReactNode {
  const t = useTranslations();
  if (count === 0) return null;
  return (
    <Panel flush title={t('importer.preview')} aside={t('importer.firstOf', { shown: first.length, count })}>
      <Table
        stacks
        head={(['key', 'description', 'risk', 'source'] as const).map((field) => (
          <Th key={field}>{t(`tickets.fields.${field}`)}</Th>
        ))}
      >
        {first.map(({ key, title, description, risk, source }) => (
          <Tr key={key}>
            <Td className="max-w-56 truncate font-medium">
              <bdi>{key}</bdi>
            </Td>
            <Td className="w-full min-w-48">
              {title && title !== description && (
                <p className="line-clamp-1 font-medium">
                  <Inert text={title} />
                </p>
              )}
              <p className="line-clamp-2 text-soft">
                <Inert text={description} />
              </p>
            </Td>
            <Td>
              <RiskBadge risk={risk ?? null} />
            </Td>
            <Td className="whitespace-nowrap text-muted">{t(`words.source.${source ?? 'none'}`)}</Td>
          </Tr>
        ))}
      </Table>
    </Panel>
  );
}

/** Each row that is left out, by the number that a spreadsheet shows beside it. Advice is not repeated in a run of one fault. */
export function ProblemRows({ problems: { count, first } }: Pick<ImportSummary, 'problems'>): ReactNode {
  const t = useTranslations('importer');
  if (count === 0) return null;
  return (
    <Panel flush title={t('problems', { count })} aside={t('problemsNext')}>
      <ul
        tabIndex={0}
        aria-label={t('problems', { count })}
        className="max-h-80 divide-y overflow-y-auto -outline-offset-2"
      >
        {first.map(({ row, detail, next }, index) => (
          <li key={index} className="flex gap-x-3 px-3.5 py-2 max-sm:flex-col">
            <span className="min-w-18 shrink-0 font-medium text-danger tabular-nums">
              {t('row', { row: String(row) })}
            </span>
            <span className="min-w-0">
              <Inert text={detail} /> {next !== first[index - 1]?.next && <span className="text-muted">{next}</span>}
            </span>
          </li>
        ))}
        {count > first.length && (
          <li className="px-3.5 py-2 text-muted">{t('moreProblems', { count: count - first.length })}</li>
        )}
      </ul>
    </Panel>
  );
}
