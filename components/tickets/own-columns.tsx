import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Panel } from '@/components/ui/panel';
import type { OwnColumns } from '@/lib/kernel/ticket';

interface OwnColumnsProps {
  row: OwnColumns & { file: string };
  /** What the page shows already. */
  shown: (string | null)[];
}

/** The rest of the row that a ticket was imported from. */
export function OwnColumnsPanel({ row: { file, names, cells }, shown }: OwnColumnsProps): ReactNode {
  const t = useTranslations('tickets.ownColumns');
  const others = cells.flatMap((cell, index) => (cell && !shown.includes(cell) ? { name: names[index], cell } : []));
  if (others.length === 0) return null;
  return (
    <Panel title={<Inert text={t('title', { file })} />} aside={t('private')}>
      <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1.5">
        {others.map(({ name = '', cell }) => (
          <div key={name} className="contents">
            <dt className="text-[13px] text-muted">
              <Inert text={name} />
            </dt>
            <dd className="whitespace-pre-wrap">
              <Inert text={cell} />
            </dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
