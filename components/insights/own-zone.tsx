'use client';

import { useRouter } from 'next/navigation';
import { useEffect } from 'react';

/** The server adds figures up by the day, so it has to be told where the viewer's days begin. */
export function OwnZone({ cookie, used }: { cookie: string; used: string }): null {
  const router = useRouter();
  useEffect(() => {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const entry = `${cookie}=${encodeURIComponent(timeZone)}`;
    if (timeZone === used || document.cookie.split('; ').includes(entry)) return;
    document.cookie = `${entry}; path=/; max-age=31536000; samesite=lax`;
    router.refresh();
  }, [cookie, used, router]);
  return null;
}
