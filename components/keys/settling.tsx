'use client';

import { useEffect, useState, type MouseEvent, type ReactNode } from 'react';
import { useHydrated } from '@/components/ui/use-hydrated';

/** Nobody has read what appeared less than this long ago. */
export const SETTLE_MS = 400;

/** Buttons in it that act at once do nothing until `shown` has been on the screen for a moment. */
export function Settling({
  shown,
  className,
  children,
}: {
  shown: string;
  className: string;
  children: ReactNode;
}): ReactNode {
  // What the server drew has been there since before the scripts arrived.
  const [settled, setSettled] = useState(useHydrated() ? undefined : shown);
  useEffect(() => {
    const timer = setTimeout(setSettled, SETTLE_MS, shown);
    return () => clearTimeout(timer);
  }, [shown]);
  const isSettling = settled !== shown;

  function holdBack(event: MouseEvent<HTMLElement>): void {
    const button = (event.target as Element).closest('[type=submit]');
    // React passes on a dialog's events as well, though it is elsewhere in the page.
    if (isSettling && event.currentTarget.contains(button)) event.preventDefault();
  }

  return (
    <div
      data-settling={isSettling || undefined}
      onClickCapture={holdBack}
      className={`data-settling:**:[[type=submit]]:pointer-events-none ${className}`}
    >
      {children}
    </div>
  );
}
