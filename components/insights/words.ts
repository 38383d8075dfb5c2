import { useFormatter, useTranslations } from 'next-intl';
import type { Series } from '@/components/charts/series';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@/lib/kernel/time';

const UNITS = [
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
] as const;

/** A length of time in its largest whole unit. */
export function useDuration(): (ms: number) => string {
  const t = useTranslations('insights.unit');
  return (ms) => {
    const [unit, unitMs] = UNITS.find(([, each]) => ms >= each) ?? (['second', SECOND_MS] as const);
    return t(unit, { count: Math.max(Math.floor(ms / unitMs), 0) });
  };
}

/** A share is never rounded to all or to none. */
export function usePercent(): (part: number, whole: number) => string {
  const format = useFormatter();
  return (part, whole) => {
    const share = part === 0 || part === whole ? part / whole : Math.min(Math.max(part / whole, 0.001), 0.999);
    return format.number(share, { style: 'percent', maximumFractionDigits: share < 0.01 || share > 0.99 ? 1 : 0 });
  };
}

export function useVerdictSeries(): Series[] {
  const t = useTranslations('insights.verdict');
  return [
    { name: t('approved'), fill: 'good' },
    { name: t('asked'), fill: 'doubtful' },
    { name: t('rejected'), fill: 'bad' },
  ];
}
