import { useEffect } from 'react';
import { hrefOf } from '@/components/links';
import { useIdOnShow } from './use-id-on-show';

/** Tells the course which card or session log is on the screen. */
export function useOpened(): void {
  const id = useIdOnShow();
  useEffect(() => {
    // Only a figure for the debrief is lost if this does not arrive.
    if (id) fetch(hrefOf('/course/opened', { id }), { method: 'POST' }).catch(() => undefined);
  }, [id]);
}
