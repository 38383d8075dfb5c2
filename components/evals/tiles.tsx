import type { ReactNode } from 'react';

/** A run's headline figures. */
export function Tiles({ tiles }: { tiles: { label: string; value: string | number; note?: string }[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(6.5rem,1fr))] gap-3">
      {tiles.map(({ label, value, note }) => (
        <div key={label} className="rounded-lg border bg-surface px-3.5 py-2.5">
          <dt className="text-[13px] text-muted">{label}</dt>
          <dd>
            <span className="text-2xl font-semibold tabular-nums">{value}</span>
            {note && <span className="block text-xs text-muted">{note}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
