'use client';

import { useEffect, type ReactNode } from 'react';

/** A key must not act on a card that appeared a moment ago, which nobody can have read. */
const SETTLE_MS = 400;
const MOVES = ['J', 'K'];

function isTyping(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
}

/** Lets each key press the control that shows it. A held key only moves; it never decides. */
export function Shortcuts({ card }: { card?: string }): ReactNode {
  useEffect(() => {
    const shownAt = performance.now();
    function press(event: KeyboardEvent): void {
      const key = event.key?.toUpperCase() ?? '';
      if (!/^[A-Z]$/.test(key) || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
      if (isTyping(event.target) || document.querySelector('[role=dialog]')) return;
      if (!MOVES.includes(key) && (event.repeat || performance.now() - shownAt < SETTLE_MS)) return;
      const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`);
      if (!control?.checkVisibility()) return;
      event.preventDefault();
      control.click();
    }
    document.addEventListener('keydown', press);
    return () => document.removeEventListener('keydown', press);
  }, [card]);
  return null;
}
