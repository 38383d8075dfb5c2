'use client';

import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { useLost } from './live';

/** For a page about something that changes without an event in the log. */
export function RefreshEvery({ ms }: { ms: number }): null {
  const router = useRouter();
  const lost = useLost();
  useEffect(() => {
    // Without a server, a refresh ends on the browser's error page.
    if (lost) return undefined;
    const timer = setInterval(() => !document.hidden && router.refresh(), ms);
    return () => clearInterval(timer);
  }, [ms, lost, router]);
  return null;
}
