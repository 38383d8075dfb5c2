import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { Bars, Shares } from '@/components/charts/bars';
import { Legend, Segments, totalOf, type Point, type Series } from '@/components/charts/series';
import { useActorName } from '@/components/text/actor-name';
import { useCategoryName } from '@/components/text/finding';
import { Disclosure } from '@/components/ui/disclosure';
import type { Insights } from '@/lib/insights/view';
import type { StopReason } from '@/lib/kernel/gates';
import { SKILL_OUTCOMES } from '@/lib/kernel/insights';
import type { Category } from '@/lib/skills/pack';
import { ChartPanel } from './chart-panel';
import { useVerdictSeries } from './words';

interface BreakdownProps {
  by: Insights['by'];
  categories: Category[];
}

const SHOWN = 5;
/** Beyond so many names, the smallest are added together. */
const LISTED = 30;

const COUNT: Series[] = [{ name: '', fill: 'plain' }];
const SKILL_FILLS = { kept: 'good', reworded: 'changed', recategorised: 'doubtful', rejected: 'bad' } as const;

function Largest({ series, points }: { series: Series[]; points: Point[] }): ReactNode {
  const t = useTranslations('insights');
  const smallest = points.slice(LISTED);
  const values = series.map((_, index) => totalOf(smallest.map((point) => point.values[index] ?? 0)));
  const others = smallest.length > 0 ? [{ label: t('others', { count: smallest.length }), values }] : [];
  return (
    <div className="space-y-3">
      <Shares series={series} points={points.slice(0, SHOWN)} />
      {points.length > SHOWN && (
        <Disclosure summary={t('more', { count: points.length - SHOWN })}>
          <Shares series={series} points={[...points.slice(SHOWN, LISTED), ...others]} />
        </Disclosure>
      )}
    </div>
  );
}

export function Verdicts({ by, categories }: BreakdownProps): ReactNode {
  const t = useTranslations('insights');
  const series = useVerdictSeries();
  const nameOf = { tool: String, agent: useActorName(), category: useCategoryName(categories) };
  return (
    <div className="grid gap-4 @4xl/main:grid-cols-3">
      {(['tool', 'agent', 'category'] as const).map((facet) => (
        <ChartPanel key={facet} title={t(`by.${facet}`)} empty={by[facet].length === 0 && t('empty.decisions')}>
          <div className="mb-3">
            <Legend series={series} />
          </div>
          <Largest
            series={series}
            points={by[facet].map(({ subject, total, asked, rejected }) => ({
              label: nameOf[facet](subject),
              values: [total - asked - rejected, asked, rejected],
            }))}
          />
        </ChartPanel>
      ))}
    </div>
  );
}

export function Corrections({ by, categories }: BreakdownProps): ReactNode {
  const t = useTranslations('insights');
  const nameOf = useCategoryName(categories);
  const series = SKILL_OUTCOMES.map((outcome) => ({ name: t(`skill.${outcome}`), fill: SKILL_FILLS[outcome] }));
  const values = SKILL_OUTCOMES.map((outcome) => by.skill.find(({ subject }) => subject === outcome)?.total ?? 0);
  const corrections = by.correction.slice(0, SHOWN).map(({ subject, total }) => ({
    label: (JSON.parse(subject) as string[]).map(nameOf).join(' → '),
    values: [total],
  }));
  return (
    <ChartPanel title={t('skill.title')} empty={by.skill.length === 0 && t('empty.skill')}>
      <Legend series={series} values={values} />
      <span aria-hidden className="mt-2 flex h-3.5 gap-px overflow-clip rounded-xs">
        <Segments series={series} values={values} />
      </span>
      {corrections.length > 0 && (
        <>
          <h3 className="mt-4 mb-2 text-[13px] font-medium">{t('skill.commonest')}</h3>
          <Bars series={COUNT} points={corrections} />
        </>
      )}
    </ChartPanel>
  );
}

export function Stops({ by }: Pick<BreakdownProps, 'by'>): ReactNode {
  const t = useTranslations();
  return (
    <ChartPanel title={t('insights.stops')} empty={by.stop.length === 0 && t('insights.empty.stops')}>
      <Bars
        series={COUNT}
        points={by.stop.map(({ subject, total }) => ({
          label: t(`words.stop.${subject as StopReason}`),
          values: [total],
        }))}
      />
    </ChartPanel>
  );
}
