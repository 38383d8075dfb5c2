'use client';

import { useRouter } from 'next/navigation';
import { createContext, use, useEffect, useRef, useState, type ReactNode } from 'react';
import type { InboxCounts } from '@/lib/kernel/inbox';
import type { Guide } from '@/lib/lab/guide';
import { ConnectionLost } from './connection-lost';
import { useFollowing } from './use-following';

/** How the workspace stood when its log had reached `seq`. */
export interface Pulse {
  seq: number;
  /** The server's time. A learner's log can start afresh, so this and not `seq` says which pulse is the later. */
  at: number;
  guide?: Guide;
  counts: InboxCounts;
  /** Changes whenever a banner above the pages should. */
  banners: string;
}

/** However busy the workspace, a page asks no more often than this. */
const PAUSE_MS = 700;
/** A hidden tab still looks now and then, for the count in its title and for notifications. */
const HIDDEN_PAUSE_MS = 10_000;

const PulseContext = createContext<Pulse | undefined>(undefined);
const LostContext = createContext(false);

/** Follows the log for the pages inside it. */
export function Live({ rendered, children }: { rendered: Pulse; children: ReactNode }): ReactNode {
  const [heard, setHeard] = useState(rendered);
  const [lost, setLost] = useState(false);
  const router = useRouter();
  const after = useRef(-1);
  const ask = async (signal: AbortSignal): Promise<'stop' | undefined> => {
    // No log stands at -1, so a hidden tab is answered at once and holds no connection.
    const response = await fetch(`/live?after=${document.hidden ? -1 : after.current}`, { signal });
    if (response.status === 401 || response.status === 403) return 'stop';
    // A learner's attempt has ended during the wait. The next request reaches the new one.
    if (response.status === 404) return void (after.current = -1);
    const pulse = (await response.json()) as Pulse;
    if (pulse.seq !== after.current || pulse.guide) setHeard(pulse);
    after.current = pulse.seq;
    return undefined;
  };
  useFollowing(
    PAUSE_MS,
    (signal) =>
      ask(signal).then(
        (answer) => {
          setLost(false);
          return answer;
        },
        (error: unknown) => {
          if (!signal.aborted) setLost(true);
          // The next request is then answered at once, which takes the notice away.
          after.current = -1;
          throw error;
        },
      ),
    HIDDEN_PAUSE_MS,
  );

  const pulse = heard.at > rendered.at ? heard : rendered;
  const bannersAreBehind = pulse.banners !== rendered.banners;
  useEffect(() => {
    if (bannersAreBehind) router.refresh();
  }, [bannersAreBehind, router]);

  return (
    <PulseContext value={pulse}>
      <LostContext value={lost}>{children}</LostContext>
      {lost && <ConnectionLost />}
    </PulseContext>
  );
}

/** Whether the server has stopped answering. */
export function useLost(): boolean {
  return use(LostContext);
}

export function usePulse(): Pulse | undefined {
  return use(PulseContext);
}

/** The work that waits for a person. An unknown outcome is counted through its stop. */
export function useWaitingCount(): number {
  const counts = usePulse()?.counts;
  return counts ? counts.review + Math.max(counts.stopped, counts.unknown) : 0;
}

export function InboxCount(): ReactNode {
  return useWaitingCount() || null;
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
