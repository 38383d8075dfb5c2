import type { MouseEvent } from 'react';

/** For a link that the page follows by itself. One that is opened in a new tab or window is left to the browser. */
export function onPlainClick(follow: () => void): (event: MouseEvent) => void {
  return (event) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    follow();
  };
}
