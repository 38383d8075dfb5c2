import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { totalOf } from '@/components/charts/series';
import { Tiles } from '@/components/ui/tiles';
import type { Insights } from '@/lib/insights/view';
import { useDuration, usePercent } from './words';

export function Headline({ insights: { queue, steps, waits, by } }: { insights: Insights }): ReactNode {
  const t = useTranslations('insights.tiles');
  const format = useFormatter();
  const duration = useDuration();
  const percent = usePercent();
  const approved = totalOf(steps.map((step) => step.approved));
  const decided = approved + totalOf(steps.map((step) => step.rejected + step.asked));
  const suggested = totalOf(by.skill.map(({ total }) => total));
  const changed = suggested - (by.skill.find(({ subject }) => subject === 'kept')?.total ?? 0);
  return (
    <Tiles
      tiles={[
        {
          label: t('waiting'),
          value: format.number(queue.size),
          note: queue.oldestMs !== undefined && t('oldest', { time: duration(queue.oldestMs) }),
        },
        {
          label: t('decisions'),
          value: format.number(decided),
          note: decided > 0 && t('approved', { share: percent(approved, decided) }),
        },
        {
          label: t('half'),
          value: waits.halfMs ? duration(waits.halfMs) : '–',
          note: waits.mostMs && t('most', { time: duration(waits.mostMs) }),
        },
        {
          label: t('corrected'),
          value: suggested > 0 ? percent(changed, suggested) : '–',
          note: suggested > 0 && t('ofSuggestions', { count: changed, total: suggested }),
        },
      ]}
    />
  );
}
