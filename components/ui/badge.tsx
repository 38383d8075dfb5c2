import { clsx } from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import { TONE_COLOURS, type Tone } from './tone';

interface BadgeProps extends ComponentProps<'span'> {
  tone?: Tone;
  /** The words carry the meaning, and the tone only repeats it. An icon may go before them. */
  children: ReactNode;
}

export function Badge({ tone = 'neutral', className, ...rest }: BadgeProps): ReactNode {
  return (
    <span
      className={clsx(
        'inline-flex h-5 shrink-0 items-center gap-1 rounded-full px-2 text-xs font-medium whitespace-nowrap [&_svg]:size-3 [&_svg]:shrink-0 [&_svg]:stroke-[2.5]',
        TONE_COLOURS[tone],
        className,
      )}
      {...rest}
    />
  );
}
