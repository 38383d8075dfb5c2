import { clsx } from 'clsx';
import { useId, type ComponentProps, type ReactNode } from 'react';

interface PanelProps extends Omit<ComponentProps<'section'>, 'title'> {
  title?: ReactNode;
  /** At the far end of the title bar: a note, or a small button. */
  aside?: ReactNode;
  /** Dashed is for what someone claims and the server has not checked. */
  variant?: 'solid' | 'dashed';
  /** No padding, for a table, a list or a diff. */
  flush?: boolean;
}

export function Panel({ title, aside, variant = 'solid', flush, className, children, ...rest }: PanelProps): ReactNode {
  const titleId = useId();
  const dashed = variant === 'dashed';
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      className={clsx(
        'min-w-0 overflow-clip rounded-lg border bg-surface',
        dashed && 'border-dashed border-control',
        className,
      )}
      {...rest}
    >
      {title && (
        <div
          className={clsx(
            'flex min-h-9 flex-wrap items-center justify-between gap-x-3 gap-y-1 border-b bg-subtle px-3.5 py-1.5',
            dashed && 'border-dashed border-line-strong',
          )}
        >
          <h2 id={titleId} className="min-w-0 text-[13px] font-semibold wrap-anywhere">
            {title}
          </h2>
          {aside && <div className="flex items-center gap-2 text-xs text-muted">{aside}</div>}
        </div>
      )}
      {flush ? children : <div className="px-3.5 py-3">{children}</div>}
    </section>
  );
}
