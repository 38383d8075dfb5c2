'use client';

import { clsx } from 'clsx';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { LinkProgress } from '@/components/ui/link-progress';

export function NavLink({ href, children }: { href: string; children: ReactNode }): ReactNode {
  const current = `${usePathname()}/`.startsWith(`${href}/`);
  return (
    <Link
      href={href}
      // Every page is rendered on request, so fetching ahead would gain nothing.
      prefetch={false}
      aria-current={current ? 'page' : undefined}
      // On a phone the sidebar lies over the page, and outlives the navigation.
      onClick={({ currentTarget }) => currentTarget.closest<HTMLElement>(':popover-open')?.hidePopover()}
      className={clsx(
        'flex h-10 items-center gap-2.5 rounded-md px-2.5 transition-colors md:h-7',
        current ? 'bg-active font-semibold text-ink' : 'text-soft hover:bg-hover hover:text-ink',
      )}
    >
      {children}
      <LinkProgress />
    </Link>
  );
}
