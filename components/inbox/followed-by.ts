import type { MouseEvent } from 'react';

/** The props of a link that the inbox follows by itself. One that is opened in a new tab or window is left to the browser. */
export function followedBy(follow: () => void): { 'data-stays': true; onClick(event: MouseEvent): void } {
  return {
    'data-stays': true,
    onClick(event) {
      if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      follow();
    },
  };
}
