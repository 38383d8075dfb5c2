'use client';

import { ChevronRight } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { useEffect, useRef, type ReactNode } from 'react';

/** On a short screen it folds groups, from the last, until it fits. The group of the page that is shown is always open. */
export function FoldingNav({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const nav = useRef<HTMLElement>(null);
  const path = usePathname();
  useEffect(() => {
    const { current } = nav;
    const own = current?.querySelector<HTMLDetailsElement>('details:has([aria-current])');
    if (own) own.open = true;
  }, [path]);
  // Only once: after that, the groups are as their person leaves them.
  useEffect(() => {
    const { current } = nav;
    const others = current?.querySelectorAll<HTMLDetailsElement>('details:not(:has([aria-current]))') ?? [];
    for (const group of [...others].reverse())
      if (current && current.scrollHeight > current.clientHeight) group.open = false;
  }, []);
  return (
    <nav ref={nav} aria-label={label} className="min-h-40 flex-1 space-y-2.5 overflow-y-auto px-2.5 pt-1 pb-2">
      {children}
    </nav>
  );
}

export function NavGroup({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <details open className="group">
      <summary className="flex h-8 list-none items-center gap-1 rounded-md px-2.5 text-xs font-medium text-muted select-none hover:text-ink md:h-6 [&::-webkit-details-marker]:hidden">
        {label}
        <ChevronRight aria-hidden className="size-3 transition-transform group-open:rotate-90" />
      </summary>
      {children}
    </details>
  );
}
