import { clsx } from 'clsx';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon?: ReactNode;
  title: ReactNode;
  /** Make the title a heading where this is all that the page holds. */
  as?: 'p' | 'h1' | 'h2';
  /** How to fill the page. */
  children?: ReactNode;
  action?: ReactNode;
  className?: string;
}

export function EmptyState({ icon, title, as: Title = 'p', children, action, className }: EmptyStateProps): ReactNode {
  return (
    <div className={clsx('flex flex-col items-center justify-center px-6 py-12 text-center', className)}>
      {icon && (
        <div
          aria-hidden
          className="mb-4 grid size-10 place-items-center rounded-xl border bg-subtle text-muted [&_svg]:size-5"
        >
          {icon}
        </div>
      )}
      <Title className="text-[15px] font-semibold">{title}</Title>
      {children && <div className="mt-1 max-w-md space-y-2 text-pretty text-muted">{children}</div>}
      {action && <div className="mt-5 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}
