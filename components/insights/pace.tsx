import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Bars } from '@/components/charts/bars';
import { Columns } from '@/components/charts/columns';
import type { Bar } from '@/lib/insights/ranges';
import type { Insights } from '@/lib/insights/view';
import type { Period } from '@/lib/kernel/insights';
import { ChartPanel } from './chart-panel';
import { useDuration, useVerdictSeries } from './words';

function Ranges({ bars }: { bars: Bar[] }): ReactNode {
  const t = useTranslations('insights.range');
  const duration = useDuration();
  const points = bars.map(({ upToMs, count }, index) => {
    const fromMs = bars[index - 1]?.upToMs;
    const label = t(fromMs ? (upToMs ? 'between' : 'over') : 'upTo', {
      from: duration(fromMs ?? 0),
      to: duration(upToMs ?? 0),
    });
    return { label, values: [count] };
  });
  return <Bars series={[{ name: '', fill: 'plain' }]} points={points} />;
}

/** How much waits, and how fast it is decided. */
export function Pace({
  insights,
  period,
  timeZone,
}: {
  insights: Insights;
  period: Period;
  timeZone: string;
}): ReactNode {
  const t = useTranslations('insights');
  const format = useFormatter();
  const verdicts = useVerdictSeries();
  const { steps, queue, waits } = insights;
  const labelled = steps.map((step) => ({
    ...step,
    label: format.dateTime(step.start, {
      timeZone,
      ...(period === '24h' ? { hour: 'numeric', minute: '2-digit' } : { month: 'short', day: 'numeric' }),
    }),
  }));
  const undecided = waits.halfMs === undefined && t('empty.decisions');
  return (
    <div className="grid gap-4 @4xl/main:grid-cols-[3fr_2fr]">
      <ChartPanel title={t('queue')} empty={steps.every(({ peak }) => peak === 0) && t('empty.queue')}>
        <Columns
          title={t('queue')}
          series={[{ name: t('peak'), fill: 'plain' }]}
          points={labelled.map(({ label, peak }) => ({ label, values: [peak] }))}
        />
      </ChartPanel>
      <ChartPanel title={t('ages')} aside={t('now')} empty={queue.size === 0 && t('empty.ages')}>
        <Ranges bars={queue.ages} />
      </ChartPanel>
      <ChartPanel title={t('decisions')} empty={undecided}>
        <Columns
          title={t('decisions')}
          series={verdicts}
          points={labelled.map(({ label, approved, asked, rejected }) => ({
            label,
            values: [approved, asked, rejected],
          }))}
        />
      </ChartPanel>
      <ChartPanel title={t('waits')} aside={t('waitsFrom')} empty={undecided}>
        <Ranges bars={waits.bars} />
      </ChartPanel>
    </div>
  );
}
