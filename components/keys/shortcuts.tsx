'use client';

import { useEffect, type ReactNode } from 'react';
import { prefers } from './preferences';
import { SETTLE_MS } from './settling';

const MOVES = ['J', 'K'];

function isTyping(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
}

/**
 * Lets each key press the control that shows it. A held key only moves. A key that acts at once needs a pause before it,
 * so neither hammering it nor typing a note into a dialog that is not there decides anything.
 */
export function Shortcuts(): ReactNode {
  useEffect(() => {
    // What was typed before the scripts arrived went unseen, and may have been the start of a word.
    let lastLetterAt = performance.now();
    function press(event: KeyboardEvent): void {
      const key = event.key?.toUpperCase() ?? '';
      if (!/^[A-Z\d?]$/.test(key) || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      const isHurried = event.timeStamp - lastLetterAt < SETTLE_MS;
      lastLetterAt = event.timeStamp;
      if (isTyping(event.target) || document.querySelector('[role=dialog], [role=menu]')) return;
      if (!prefers('keys') || (event.repeat && !MOVES.includes(key))) return;
      const controls = [...document.querySelectorAll<HTMLElement>(`[aria-keyshortcuts="${key}"]`)];
      const control = controls.find((each) => each.checkVisibility());
      if (!control) return;
      event.preventDefault();
      const isEarly = control.matches('[type=submit]') && (isHurried || control.closest('[data-settling]') !== null);
      if (isEarly) control.animate({ opacity: [1, 0.5, 1] }, SETTLE_MS / 2);
      else control.click();
    }
    document.addEventListener('keydown', press);
    return () => document.removeEventListener('keydown', press);
  }, []);
  return null;
}
