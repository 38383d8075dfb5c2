'use client';

import { useRouter } from 'next/navigation';
import { useEffect } from 'react';

/** For a page about something that changes without an event in the log. */
export function RefreshEvery({ ms }: { ms: number }): null {
  const router = useRouter();
  useEffect(() => {
    // Without a network, a refresh ends on the browser's error page.
    const timer = setInterval(() => !document.hidden && navigator.onLine && router.refresh(), ms);
    return () => clearInterval(timer);
  }, [ms, router]);
  return null;
}
