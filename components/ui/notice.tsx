import { clsx } from 'clsx';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { TONE_COLOURS } from './tone';

const TONES = {
  info: { Icon: Info, border: 'border-accent-line' },
  success: { Icon: CircleCheck, border: 'border-success-line' },
  warning: { Icon: TriangleAlert, border: 'border-warning-line' },
  danger: { Icon: CircleAlert, border: 'border-danger-line' },
};

interface NoticeProps extends Omit<ComponentProps<'div'>, 'title'> {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  /** A button or a link that acts on the notice. */
  action?: ReactNode;
}

/** Give it `role="status"` or `role="alert"` when it appears in answer to something, so that it is read out. */
export function Notice({ tone = 'info', title, action, className, children, ...rest }: NoticeProps): ReactNode {
  const { Icon, border } = TONES[tone];
  return (
    <div
      className={clsx(
        'flex flex-wrap items-start gap-2.5 rounded-lg border px-3 py-2.5',
        TONE_COLOURS[tone],
        border,
        className,
      )}
      {...rest}
    >
      <Icon aria-hidden className="mt-0.5 size-4 shrink-0" />
      <div className="min-w-0 flex-1 basis-48 space-y-1 wrap-anywhere">
        {title && <p className="font-semibold">{title}</p>}
        {children && <div className="space-y-1 text-ink">{children}</div>}
      </div>
      {action && <div className="flex items-center gap-2 self-center">{action}</div>}
    </div>
  );
}
