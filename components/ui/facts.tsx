import { Fragment, type ReactNode } from 'react';

/** Labelled values. A row with no value is left out. */
export function Facts({ rows }: { rows: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[auto_minmax(0,1fr)] max-sm:grid-cols-[fit-content(30%)_minmax(0,1fr)] items-baseline gap-x-4 gap-y-1.5">
      {rows
        .filter(([, value]) => value !== undefined && value !== null && value !== false)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt className="text-[13px] text-muted">{label}</dt>
            <dd className="whitespace-pre-wrap wrap-anywhere">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
