import { clsx } from 'clsx';
import type { ReactNode } from 'react';

export interface Tile {
  label: string;
  value: ReactNode;
  note?: ReactNode;
  urgent?: boolean;
}

/** The few figures that a page leads with. */
export function Tiles({ tiles }: { tiles: Tile[] }): ReactNode {
  return (
    <dl className="grid grid-cols-2 gap-3 lg:grid-cols-4">
      {tiles.map(({ label, value, note, urgent }) => (
        <div
          key={label}
          className={clsx('rounded-lg border px-3.5 py-3', urgent && 'border-danger-line bg-danger-soft')}
        >
          <dt className="text-[13px] text-muted">{label}</dt>
          <dd className="mt-0.5 text-xl font-semibold tracking-tight sm:text-2xl">{value}</dd>
          {note && <dd className="text-xs text-muted">{note}</dd>}
        </div>
      ))}
    </dl>
  );
}
