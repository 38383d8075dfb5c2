import { clsx } from 'clsx';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { LinkProgress } from './link-progress';

export interface Tab {
  href: string;
  label: ReactNode;
  count?: number;
  current: boolean;
  /** The key that opens it, where the page listens for keys. */
  keyHint?: string;
}

/** Views or filters, each with its own address. */
export function Tabs({ label, tabs, className }: { label: string; tabs: Tab[]; className?: string }): ReactNode {
  return (
    <nav aria-label={label} className={clsx('flex flex-wrap gap-1', className)}>
      {tabs.map((tab) => (
        <Link
          key={tab.href}
          href={tab.href}
          prefetch={false}
          aria-keyshortcuts={tab.keyHint}
          aria-current={tab.current ? 'page' : undefined}
          className={clsx(
            'inline-flex h-7 items-center gap-1.5 rounded-full border px-2.5 text-[13px] font-medium whitespace-nowrap transition-colors',
            tab.current
              ? 'border-accent-line bg-accent-soft text-accent'
              : 'border-transparent text-soft hover:bg-hover',
          )}
        >
          {tab.label} {tab.count !== undefined && <span className="text-xs font-normal tabular-nums">{tab.count}</span>}
          <LinkProgress />
        </Link>
      ))}
    </nav>
  );
}
