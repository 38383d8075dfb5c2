import type { ReactNode } from 'react';

/** Without a `total`, it only shows that work is going on. */
export function ProgressBar({ label, done = 0, total }: { label: string; done?: number; total?: number }): ReactNode {
  const percent = total ? Math.min(100, Math.round((100 * done) / total)) : undefined;
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent} className="h-1.5 rounded-full bg-active">
      <div
        className={`h-full rounded-full bg-accent transition-[width] ${percent === undefined ? 'animate-pulse' : ''}`}
        style={{ width: `${percent ?? 8}%` }}
      />
    </div>
  );
}
