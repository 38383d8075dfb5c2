import type { ReactNode } from 'react';

export function AuthCard({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="space-y-5 rounded-xl border bg-surface p-6 shadow-xs sm:p-7">
      <div className="space-y-1.5">
        <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
        {lead && <p className="wrap-anywhere text-muted">{lead}</p>}
      </div>
      {children}
    </div>
  );
}
