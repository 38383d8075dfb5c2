'use client';

import { useRouter } from 'next/navigation';
import { useEffect, useEffectEvent, useRef } from 'react';
import { usePulse } from '@/components/live/live';
import type { BrowserNews } from '@/lib/notifications/views';
import { useBrowserChoice } from './browser-choice';

/** However much arrives, a person is interrupted no more often than this. */
const QUIET_MS = 30_000;

/** The last event that any of this browser's tabs has shown or announced, so that several tabs tell of it once. */
const TOLD_KEY = 'countersign-told';

/** Raises a browser notification for work that arrives while its person is elsewhere. */
export function Announcer(): null {
  const seq = usePulse()?.seq ?? 0;
  const on = useBrowserChoice() === 'on';
  const router = useRouter();
  const own = useRef({ told: seq, quietUntil: 0 });

  const announce = useEffectEvent(async () => {
    const after = Math.max(own.current.told, Number(localStorage.getItem(TOLD_KEY)));
    const { seq: told, notice } = (await (await fetch(`/live/news?after=${after}`)).json()) as BrowserNews;
    own.current.told = told;
    localStorage.setItem(TOLD_KEY, String(told));
    if (!notice) return;
    own.current.quietUntil = Date.now() + QUIET_MS;
    const notification = new Notification(notice.title, { body: notice.body, tag: `countersign-${told}` });
    notification.onclick = () => {
      notification.close();
      focus();
      router.push(notice.path);
    };
  });

  useEffect(() => {
    if (!on || document.hasFocus() || seq === own.current.told) {
      own.current.told = seq;
      if (on && document.hasFocus()) localStorage.setItem(TOLD_KEY, String(seq));
      return undefined;
    }
    // If the server is away, the next event asks again from the same place.
    const timer = setTimeout(
      () => void (document.hasFocus() || announce().catch(() => undefined)),
      Math.max(own.current.quietUntil - Date.now(), 0),
    );
    return () => clearTimeout(timer);
  }, [seq, on]);
  return null;
}
