'use client';

import { useEffect } from 'react';
import { useWaitingCount } from './live';

const COUNT = /^\(\d+\+?\) /;
const MOST = 999;

/** Puts the number of waiting items before the tab's title. */
export function TabCount(): null {
  const count = useWaitingCount();
  useEffect(() => {
    const prefix = count === 0 ? '' : count > MOST ? `(${MOST}+) ` : `(${count}) `;
    let shown = '';
    function retitle(): void {
      if (document.title === shown || document.title === '') return;
      document.title = prefix + document.title.replace(COUNT, '');
      shown = document.title;
    }
    retitle();
    // Next writes a title anew with each page, and may put it anywhere in the document.
    const observer = new MutationObserver(retitle);
    observer.observe(document, { childList: true, characterData: true, subtree: true });
    return () => {
      observer.disconnect();
      if (document.title === shown) document.title = shown.replace(COUNT, '');
    };
  }, [count]);
  return null;
}
