'use client';

import { useEffect, type ReactNode } from 'react';

/** Where the inbox has room for the list and a card side by side. */
const TWO_PANES = '(min-width: 64rem)';

/** Gives the card that opened by itself its own address, so that it is still the one shown after it has been decided. */
export function PinAddress({ href }: { href: string }): ReactNode {
  useEffect(() => {
    const wide = matchMedia(TWO_PANES);
    const pin = (): void => void (wide.matches && history.replaceState(null, '', href));
    // On a first load, Next starts to watch the history only after this effect has run.
    const timer = setTimeout(pin);
    wide.addEventListener('change', pin);
    return () => {
      clearTimeout(timer);
      wide.removeEventListener('change', pin);
    };
  });
  return null;
}
