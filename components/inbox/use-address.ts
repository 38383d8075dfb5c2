import { useSearchParams } from 'next/navigation';
import { useEffect, useRef } from 'react';
import { inboxHref } from './address';
import { afterPaint } from './after-paint';
import type { Queue } from './queue';

/** A held key changes the item more often than Safari lets a page change its address. */
const PAUSE_MS = 150;
/** Next drops a navigation that is under way when the address is set, so a link that was followed gets this long. */
const NAVIGATION_MS = 5_000;

function itemInAddress(): string | undefined {
  return new URLSearchParams(location.search).get('item') ?? undefined;
}

function isListVisible(): boolean {
  return document.querySelector('[data-inbox-list]')?.checkVisibility() ?? false;
}

/** Keeps the open item and the address in step, whichever of them changes. */
export function useAddress(queue: Queue, item: string | undefined): void {
  const addressed = useSearchParams().get('item') ?? undefined;
  const written = useRef({ item, notBefore: 0 });

  useEffect(() => {
    // The router reports this page's own changes too, and late.
    if (addressed === written.current.item || addressed !== itemInAddress()) return;
    written.current = { item: addressed, notBefore: 0 };
    if (addressed) queue.select(addressed);
    else if (isListVisible()) void queue.startOver();
    else queue.backToList();
  }, [queue, addressed]);

  useEffect(() => {
    function noteLeaving({ target }: MouseEvent): void {
      if ((target as Element).closest('a:not([data-stays])'))
        written.current.notBefore = performance.now() + NAVIGATION_MS;
    }
    document.addEventListener('click', noteLeaving, true);
    return () => document.removeEventListener('click', noteLeaving, true);
  }, []);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function write(): void {
      const { opened, selected } = queue.read();
      const now = opened ? selected : undefined;
      if (now === itemInAddress() || location.pathname !== '/inbox') return;
      if (performance.now() < written.current.notBefore) return void (timer = setTimeout(write, PAUSE_MS / 3));
      // Where the card has taken the place of the list, going back should bring the list back.
      const coversList = !itemInAddress() && !isListVisible();
      written.current = { item: now, notBefore: performance.now() + PAUSE_MS };
      history[coversList ? 'pushState' : 'replaceState'](null, '', inboxHref(queue.view, now));
    }
    // Next draws the page again for a new address, and on a first load it watches the history only after this effect.
    const callOff = afterPaint(write);
    return () => {
      callOff();
      clearTimeout(timer);
    };
  }, [queue, item]);
}
