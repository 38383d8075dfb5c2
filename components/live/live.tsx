'use client';

import { useRouter } from 'next/navigation';
import { createContext, use, useEffect, useRef, useState, type ReactNode } from 'react';
import type { InboxCounts } from '@/lib/views/filters';

/** How the workspace stood when its log had reached `seq`. */
export interface Pulse {
  seq: number;
  counts: InboxCounts;
  /** Changes whenever a banner above the pages should. */
  banners: string;
}

/** However busy the workspace, a page asks no more often than this. */
const PAUSE_MS = 700;
const RETRY_MS = 3000;

const PulseContext = createContext<Pulse | undefined>(undefined);

async function follow(signal: AbortSignal, onPulse: (pulse: Pulse) => void): Promise<void> {
  for (let after = -1; !signal.aborted;) {
    let pauseMs = PAUSE_MS;
    try {
      const response = await fetch(`/live?after=${after}`, { signal });
      if (response.status === 401 || response.status === 403) return;
      const pulse = (await response.json()) as Pulse;
      if (response.ok && pulse.seq !== after) onPulse(pulse);
      after = response.ok ? pulse.seq : -1;
    } catch {
      // The server is restarting, or the network is away.
      pauseMs = RETRY_MS;
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
}

/** Follows the log for the pages inside it. A hidden tab lets go, because a browser has only six connections to a host. */
export function Live({ rendered, children }: { rendered: Pulse; children: ReactNode }): ReactNode {
  const [heard, setHeard] = useState(rendered);
  const router = useRouter();
  useEffect(() => {
    let following: AbortController | undefined;
    function restart(): void {
      following?.abort();
      following = document.hidden ? undefined : new AbortController();
      if (following) void follow(following.signal, setHeard);
    }
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      document.removeEventListener('visibilitychange', restart);
      following?.abort();
    };
  }, []);

  const pulse = heard.seq > rendered.seq ? heard : rendered;
  const bannersAreBehind = pulse.banners !== rendered.banners;
  useEffect(() => {
    if (bannersAreBehind) router.refresh();
  }, [bannersAreBehind, router]);

  return <PulseContext value={pulse}>{children}</PulseContext>;
}

export function usePulse(): Pulse | undefined {
  return use(PulseContext);
}

/** The work that waits for a person. An unknown outcome is counted through its stop. */
export function InboxCount(): ReactNode {
  const counts = usePulse()?.counts;
  return (counts && counts.review + Math.max(counts.stopped, counts.unknown)) || null;
}

/** For a view that is waiting on someone else, and has nothing under the pointer to approve. */
export function RefreshOnChange(): ReactNode {
  const seq = usePulse()?.seq;
  const shown = useRef(seq);
  const router = useRouter();
  useEffect(() => {
    if (shown.current !== seq) router.refresh();
    shown.current = seq;
  }, [seq, router]);
  return null;
}
