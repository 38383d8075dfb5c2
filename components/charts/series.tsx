import { useFormatter } from 'next-intl';
import type { ReactNode } from 'react';

/** Series that stand side by side differ in pattern as well as in colour. */
const FILLS = {
  plain: 'bg-mark',
  good: 'bg-mark-success',
  doubtful: 'bg-mark-warning dotted',
  changed: 'bg-mark lined',
  bad: 'bg-mark-danger hatched',
};

export interface Series {
  name: string;
  fill: keyof typeof FILLS;
}

/** One value for each series. */
export interface Point {
  label: string;
  values: number[];
}

export function totalOf(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** With `values`, it gives each series' figure too. */
export function Legend({ series, values }: { series: Series[]; values?: number[] }): ReactNode {
  const format = useFormatter();
  return (
    <span className="flex flex-wrap gap-x-3 gap-y-0.5 text-xs text-muted">
      {series.map(({ name, fill }, index) => (
        <span key={name} className="inline-flex items-center gap-1.5">
          <span aria-hidden className={`size-2.5 rounded-xs forced-color-adjust-none ${FILLS[fill]}`} />
          {name}{' '}
          {values && <span className="font-semibold text-ink tabular-nums">{format.number(values[index] ?? 0)}</span>}
        </span>
      ))}
    </span>
  );
}

/** The parts of one bar, which fill it between them. */
export function Segments({ series, values }: { series: Series[]; values: number[] }): ReactNode {
  return series.map(({ name, fill }, index) =>
    values[index] ? (
      <span
        key={name}
        className={`min-h-0.5 min-w-0.5 basis-0 forced-color-adjust-none ${FILLS[fill]}`}
        style={{ flexGrow: values[index] }}
      />
    ) : null,
  );
}
