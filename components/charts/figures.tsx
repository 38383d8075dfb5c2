'use client';

import { useFormatter, useTranslations } from 'next-intl';
import { useState, type ReactNode } from 'react';
import { Disclosure } from '@/components/ui/disclosure';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { Point, Series } from './series';

/** A chart's figures as a table, which is built when it is asked for. */
export function Figures({ title, series, points }: { title: string; series: Series[]; points: Point[] }): ReactNode {
  const t = useTranslations('insights.chart');
  const format = useFormatter();
  const [open, setOpen] = useState(false);
  return (
    <Disclosure summary={t('asTable')} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      {open && (
        <Table
          aria-label={title}
          head={[t('step'), ...series.map(({ name }) => name)].map((name) => (
            <Th key={name} className="not-first:text-right">
              {name}
            </Th>
          ))}
        >
          {points.map(({ label, values }, row) => (
            <Tr key={row}>
              <Th scope="row">{label}</Th>
              {values.map((value, column) => (
                <Td key={column} className="h-8! text-right tabular-nums">
                  {format.number(value)}
                </Td>
              ))}
            </Tr>
          ))}
        </Table>
      )}
    </Disclosure>
  );
}
