import { usePathname, useSearchParams } from 'next/navigation';
import { useEffect } from 'react';
import { hrefOf } from '@/components/links';

/** Tells the course which card or session log is on the screen, so that the product's own pages need not know of the lab. */
export function useOpened(): void {
  const path = usePathname();
  const item = useSearchParams().get('item');
  const id = path === '/inbox' ? item : /^\/(?:actions|sessions)\/(\w+)$/.exec(path)?.[1];
  useEffect(() => {
    // Only a figure for the debrief is lost if this does not arrive.
    if (id) fetch(hrefOf('/course/opened', { id }), { method: 'POST' }).catch(() => undefined);
  }, [id]);
}
