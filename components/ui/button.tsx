import { clsx } from 'clsx';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { Kbd } from './kbd';
import { LinkProgress } from './link-progress';

const VARIANTS = {
  primary: 'border-transparent bg-primary text-on-primary shadow-xs not-disabled:hover:bg-primary-hover',
  secondary: 'border-line-strong bg-surface text-ink shadow-xs not-disabled:hover:bg-hover',
  danger:
    'border-line-strong bg-surface text-danger shadow-xs not-disabled:hover:border-danger-line not-disabled:hover:bg-danger-soft',
  ghost: 'border-transparent text-soft not-disabled:hover:bg-active not-disabled:hover:text-ink',
};

const SIZES = {
  sm: 'h-7 gap-1.5 px-2.5 text-[13px] [&_svg]:size-3.5',
  md: 'h-8 gap-1.5 px-3 text-sm [&_svg]:size-4',
  lg: 'h-9 gap-2 px-3.5 text-sm [&_svg]:size-4',
  icon: 'size-7 [&_svg]:size-4',
};

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** The key that does the same. This only shows it; the page listens for it. */
  keyHint?: string;
}

export type ButtonProps = Look & ComponentProps<'button'>;

/** For what must look like a button and be another element, such as a download link. */
export function buttonClass({ variant = 'secondary', size = 'md' }: Look = {}): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center rounded-md border font-medium whitespace-nowrap transition-colors select-none disabled:cursor-not-allowed disabled:opacity-55 [&_svg]:shrink-0',
    VARIANTS[variant],
    SIZES[size],
  );
}

function KeyHint({ name }: { name?: string }): ReactNode {
  return name ? (
    <span aria-hidden className="contents">
      <Kbd>{name}</Kbd>
    </span>
  ) : null;
}

export function Button({ variant, size, keyHint, className, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-keyshortcuts={keyHint}
      className={clsx(buttonClass({ variant, size }), className)}
      {...rest}
    >
      {children}
      <KeyHint name={keyHint} />
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  keyHint,
  className,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link
      prefetch={false}
      aria-keyshortcuts={keyHint}
      className={clsx(buttonClass({ variant, size }), className)}
      {...rest}
    >
      {children}
      <KeyHint name={keyHint} />
      <LinkProgress />
    </Link>
  );
}
