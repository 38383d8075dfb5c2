'use client';

import { useEffect, useRef, type ReactNode } from 'react';

/** Scrolls the list just enough to show the row that holds it. */
export function KeepInView(): ReactNode {
  const marker = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    marker.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, []);
  return <span ref={marker} hidden />;
}
