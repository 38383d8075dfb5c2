import { clsx } from 'clsx';
import type { ReactNode } from 'react';

interface Tile {
  label: string;
  value: ReactNode;
  note?: ReactNode;
  urgent?: boolean;
}

/** The few figures that a page leads with. */
export function Tiles({ tiles }: { tiles: Tile[] }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-3 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
      {tiles.map(({ label, value, note, urgent }) => (
        <div
          key={label}
          className={clsx(
            'rounded-lg border px-3.5 py-3 max-lg:last:odd:col-span-2',
            urgent && 'border-danger-line bg-danger-soft',
          )}
        >
          <dt className="text-[13px] text-muted">{label}</dt>
          <dd className="mt-0.5 text-xl font-semibold tracking-tight sm:text-2xl">{value}</dd>
          {note && <dd className="text-xs text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
