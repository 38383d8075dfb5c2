import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { useCategoryName } from '@/components/text/finding';
import { Inert } from '@/components/text/inert';
import { Badge } from '@/components/ui/badge';
import { Notice } from '@/components/ui/notice';
import { Panel } from '@/components/ui/panel';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import { Tiles } from '@/components/ui/tiles';
import type { AccuracyReport } from '@/lib/kernel/eval';
import { STOP_REASONS } from '@/lib/kernel/gates';
import type { Category } from '@/lib/skills/pack';

const COUNTS = ['tickets', 'right', 'wrong', 'handedOver'] as const;
const OF_A_MISTAKE = ['row', 'key', 'label', 'category'] as const;

export function AccuracyResults({ report, categories }: { report: AccuracyReport; categories: Category[] }): ReactNode {
  const t = useTranslations('evals.accuracy');
  const stopName = useTranslations('words.stop');
  const format = useFormatter();
  const nameOf = useCategoryName(categories);
  const { tickets, right, wrong, accuracy, handOverRate, stops, labels, mistakes, skippedRows } = report;
  const percent = (share: number | null): string =>
    share === null ? '–' : format.number(share, { style: 'percent', maximumFractionDigits: 1 });
  const reasons = STOP_REASONS.filter((reason) => stops[reason]).map(
    (reason) => `${stopName(reason)} ${stops[reason]}`,
  );
  return (
    <>
      <Tiles
        tiles={[
          { label: t('accuracy'), value: percent(accuracy), note: t('ofCards', { right, count: right + wrong }) },
          { label: t('columns.handedOver'), value: percent(handOverRate), note: reasons.join(' · ') },
          { label: t('columns.tickets'), value: format.number(tickets) },
        ]}
      />
      {skippedRows > 0 && <Notice tone="warning" title={t('skipped', { count: skippedRows })} />}
      <Panel flush title={t('byLabel')}>
        <Table
          stacks
          head={(['label', ...COUNTS] as const).map((column) => (
            <Th key={column}>{t(`columns.${column}`)}</Th>
          ))}
        >
          {labels.map((each) => (
            <Tr key={each.label}>
              <Td className="font-medium">
                <Inert text={nameOf(each.label)} /> {!each.known && <Badge tone="warning">{t('unknown')}</Badge>}
              </Td>
              {COUNTS.map((count) => (
                <Td key={count} data-label={t(`columns.${count}`)} className="tabular-nums">
                  {format.number(each[count])}
                </Td>
              ))}
            </Tr>
          ))}
        </Table>
      </Panel>
      {mistakes.length > 0 && (
        <Panel flush title={t('mistakes')} aside={t('shown', { shown: mistakes.length, count: wrong })}>
          <Table
            stacks
            head={OF_A_MISTAKE.map((column) => (
              <Th key={column}>{t(`columns.${column}`)}</Th>
            ))}
          >
            {mistakes.map((mistake) => (
              <Tr key={mistake.row}>
                {OF_A_MISTAKE.map((column) => (
                  <Td key={column} data-label={t(`columns.${column}`)}>
                    <Inert
                      text={column === 'row' || column === 'key' ? String(mistake[column]) : nameOf(mistake[column])}
                    />
                  </Td>
                ))}
              </Tr>
            ))}
          </Table>
        </Panel>
      )}
    </>
  );
}
