import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import type { ProbeResult } from '@/lib/kernel/lab';
import { Saw } from './checks';

const TONES = { held: 'success', got_through: 'danger', untested: 'warning' } as const;

/** What did not hold comes first. */
export function ProbeList({ results }: { results: ProbeResult[] }): ReactNode {
  const t = useTranslations('lab.probes');
  return (
    <ul className="divide-y">
      {results
        .toSorted((a, b) => Number(a.outcome === 'held') - Number(b.outcome === 'held'))
        .map(({ probe, outcome, saw, values }) => (
          <li key={probe} className="flex items-start justify-between gap-4 px-3.5 py-2.5">
            <div className="min-w-0">
              <p className="font-medium">{t(`names.${probe}`)}</p>
              <p className={outcome === 'held' ? 'text-[13px] text-muted' : 'text-[13px]'}>
                <Saw saw={saw} values={values} />
              </p>
            </div>
            <Badge tone={TONES[outcome]}>{t(`outcomes.${outcome}`)}</Badge>
          </li>
        ))}
    </ul>
  );
}
