'use client';

import { clsx } from 'clsx';
import { useFormatter } from 'next-intl';
import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Figures } from './figures';
import { Legend, Segments, totalOf, type Point, type Series } from './series';

const LABELS = 4;

/** The round number at the top of the scale, whose half is a whole number. */
function topOf(most: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return [1, 2, 3, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= most && top % 2 === 0) ?? 2;
}

/** Counts over time. The pointer or the arrow keys choose the step whose figures are shown above it. */
export function Columns({ title, series, points }: { title: string; series: Series[]; points: Point[] }): ReactNode {
  const format = useFormatter();
  const last = points.length - 1;
  const [chosen, setChosen] = useState<number>();
  const at = Math.min(chosen ?? last, last);
  const { label = '', values = [] } = points[at] ?? {};
  const figures = values.map((value) => format.number(value));
  const top = topOf(Math.max(...points.map((point) => totalOf(point.values))));
  const labelEvery = Math.ceil(points.length / LABELS);

  function move(event: KeyboardEvent): void {
    const to = { ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1, Home: 0, End: last }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    setChosen(Math.max(0, Math.min(to, last)));
  }

  return (
    <div className="space-y-2">
      <div aria-hidden className="flex justify-between gap-x-3 gap-y-1 max-sm:flex-col-reverse">
        <Legend series={series} values={values} />
        <span className="shrink-0 text-xs font-medium">{label}</span>
      </div>
      <div className="flex gap-2 pt-2 pb-5 text-[11px] leading-none text-muted">
        <div aria-hidden className="-my-1.5 flex flex-col justify-between text-right tabular-nums">
          {[top, top / 2, 0].map((tick) => (
            <span key={tick}>{format.number(tick)}</span>
          ))}
        </div>
        <div
          role="slider"
          tabIndex={0}
          aria-label={title}
          aria-valuemin={0}
          aria-valuemax={last}
          aria-valuenow={at}
          aria-valuetext={`${label}: ${series.map(({ name }, index) => `${name} ${figures[index]}`).join(', ')}`}
          onKeyDown={move}
          onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setChosen(undefined)}
          className="relative flex h-36 min-w-0 flex-1 border-y border-b-line-strong outline-offset-4 before:absolute before:inset-x-0 before:top-1/2 before:border-t before:border-line"
        >
          {points.map((point, index) => (
            <div
              key={index}
              onPointerEnter={() => setChosen(index)}
              className={clsx(
                'relative flex min-w-0 flex-1 items-end justify-center',
                index === chosen && 'bg-active/60',
              )}
            >
              <div
                className="flex w-3/4 max-w-10 flex-col-reverse gap-px overflow-clip rounded-t-xs"
                style={{ height: `${(totalOf(point.values) / top) * 100}%`, minHeight: totalOf(point.values) && 2 }}
              >
                <Segments series={series} values={point.values} />
              </div>
              {(last - index) % labelEvery === 0 && (
                <span
                  className={clsx('absolute top-full mt-2 whitespace-nowrap', index === last && last > 7 && 'right-0')}
                >
                  {point.label}
                </span>
              )}
            </div>
          ))}
        </div>
      </div>
      <Figures title={title} series={series} points={points} />
    </div>
  );
}
