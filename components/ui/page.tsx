import { clsx } from 'clsx';
import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { LinkProgress } from './link-progress';

const WIDTHS = { narrow: 'max-w-3xl', normal: 'max-w-5xl', wide: 'max-w-7xl' };

/** The column of an ordinary page. A page that fills the main area leaves it out, and takes `h-full`. */
export function Page({ width = 'normal', children }: { width?: keyof typeof WIDTHS; children: ReactNode }): ReactNode {
  return (
    <div className={clsx('mx-auto flex w-full flex-col gap-5 px-4 py-5 md:px-8 md:py-7', WIDTHS[width])}>
      {children}
    </div>
  );
}

export function BackLink({ href, label, className }: { href: string; label: string; className?: string }): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      className={clsx('-ml-1 flex w-fit items-center gap-0.5 rounded text-[13px] text-muted hover:text-ink', className)}
    >
      <ChevronLeft aria-hidden className="size-4" />
      {label}
      <LinkProgress />
    </Link>
  );
}

interface PageHeaderProps {
  title: ReactNode;
  /** Beside the title. */
  badges?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  back?: { href: string; label: string };
}

export function PageHeader({ title, badges, description, actions, back }: PageHeaderProps): ReactNode {
  return (
    <header>
      {back && <BackLink {...back} className="mb-2" />}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
            <h1 className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
            {badges}
          </div>
          {description && <div className="mt-1 text-muted">{description}</div>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </header>
  );
}
