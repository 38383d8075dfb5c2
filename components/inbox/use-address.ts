import { useSearchParams } from 'next/navigation';
import { useEffect, useRef } from 'react';
import { inboxHref } from './address';
import type { Queue } from './queue';

/** A held key changes the item more often than Safari lets a page change its address. */
const PAUSE_MS = 150;

function itemInAddress(): string | undefined {
  return new URLSearchParams(location.search).get('item') ?? undefined;
}

/** Keeps the open item and the address in step, whichever of them changes. */
export function useAddress(queue: Queue, item: string | undefined): void {
  const addressed = useSearchParams().get('item') ?? undefined;
  const written = useRef({ item, at: 0 });

  useEffect(() => {
    // The router reports this page's own changes too, and late.
    if (addressed === written.current.item || addressed !== itemInAddress()) return;
    written.current.item = addressed;
    if (addressed) queue.select(addressed);
    else queue.backToList();
  }, [queue, addressed]);

  useEffect(() => {
    function write(): void {
      const { opened, selected } = queue.read();
      const now = opened ? selected : undefined;
      if (now === itemInAddress() || location.pathname !== '/inbox') return;
      // Where the card has taken the place of the list, going back should bring the list back.
      const coversList = !itemInAddress() && !document.querySelector('[data-inbox-list]')?.checkVisibility();
      written.current = { item: now, at: performance.now() };
      history[coversList ? 'pushState' : 'replaceState'](null, '', inboxHref(queue.view, now));
    }
    // Even with no pause this waits a turn: on a first load, Next starts to watch the history after this effect.
    const timer = setTimeout(write, written.current.at + PAUSE_MS - performance.now());
    return () => clearTimeout(timer);
  }, [queue, item]);
}
