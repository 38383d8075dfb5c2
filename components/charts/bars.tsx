import { useFormatter } from 'next-intl';
import type { ReactNode } from 'react';
import { Inert } from '@/components/text/inert';
import { Segments, totalOf, type Point, type Series } from './series';

/** One bar for each name. All that it shows is in its words too. */
export function Bars({ series, points }: { series: Series[]; points: Point[] }): ReactNode {
  const format = useFormatter();
  const most = Math.max(1, ...points.map(({ values }) => totalOf(values)));
  return (
    <ul className="grid grid-cols-[fit-content(45%)_1fr_auto] items-center gap-x-3 gap-y-2.5 text-[13px]">
      {points.map(({ label, values }, row) => (
        <li key={row} className="col-span-3 grid grid-cols-subgrid items-center">
          <span className="text-soft">
            <Inert text={label} />
          </span>
          <span
            aria-hidden
            className="flex h-3.5 gap-px overflow-clip rounded-xs"
            style={{ width: `${(totalOf(values) / most) * 100}%`, minWidth: totalOf(values) && 2 }}
          >
            <Segments series={series} values={values} />
          </span>
          <span className="text-right font-medium tabular-nums">{format.number(totalOf(values))}</span>
        </li>
      ))}
    </ul>
  );
}

/** How each name's total divides. Every bar is the same length, so that a small one can be compared with a large one. */
export function Shares({ series, points }: { series: Series[]; points: Point[] }): ReactNode {
  const format = useFormatter();
  return (
    <ul className="space-y-3 text-[13px]">
      {points.map(({ label, values }, row) => (
        <li key={row} className="space-y-1">
          <p className="flex justify-between gap-3 font-medium">
            <Inert text={label} /> <span className="tabular-nums">{format.number(totalOf(values))}</span>
          </p>
          <span aria-hidden className="flex h-2.5 gap-px overflow-clip rounded-xs">
            <Segments series={series} values={values} />
          </span>
          <p className="text-xs text-muted">
            {series
              .flatMap(({ name }, index) => (values[index] ? `${name} ${format.number(values[index])}` : []))
              .join(' · ')}
          </p>
        </li>
      ))}
    </ul>
  );
}
