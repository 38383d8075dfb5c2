import { useEffect } from 'react';

/** Asks before the page is left. The browser asks for a reload or a closed tab, but not for a move within the app. */
export function useLeaveWarning(active: boolean, question: string): void {
  useEffect(() => {
    if (!active) return;

    function askOnLink(event: MouseEvent): void {
      const link = event.target instanceof Element ? event.target.closest('a') : null;
      const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link?.target === '_blank';
      if (!link || opensElsewhere || link.pathname === location.pathname || confirm(question)) return;
      event.preventDefault();
      event.stopPropagation();
    }

    function askOnBack(event: NavigateEvent): void {
      const { navigationType, cancelable, destination } = event;
      if (navigationType !== 'traverse' || !cancelable || !destination.sameDocument) return;
      if (new URL(destination.url).pathname !== location.pathname && !confirm(question)) event.preventDefault();
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
    document.addEventListener('click', askOnLink, { capture: true, signal });
    // Older browsers lack the Navigation API, and give no way to hold back their Back button.
    if ('navigation' in window) window.navigation.addEventListener('navigate', askOnBack, { signal });
    return () => listening.abort();
  }, [active, question]);
}
