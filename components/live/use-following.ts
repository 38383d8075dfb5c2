import { useEffect, useEffectEvent } from 'react';

const RETRY_MS = 3000;

/**
 * Calls `ask` again and again, until it answers `stop`. It is meant to wait on the server for news. A hidden tab lets go,
 * because a browser has only six connections to a host.
 */
export function useFollowing(pauseMs: number, ask: (signal: AbortSignal) => Promise<'stop' | undefined>): void {
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let following: AbortController | undefined;
    async function follow(signal: AbortSignal): Promise<void> {
      while (!signal.aborted) {
        // It fails when the server is restarting, or the network is away.
        const answer = await askNow(signal).catch(() => 'failed');
        if (answer === 'stop') return;
        await new Promise((resolve) => setTimeout(resolve, answer === 'failed' ? RETRY_MS : pauseMs));
      }
    }
    function restart(): void {
      following?.abort();
      following = document.hidden ? undefined : new AbortController();
      if (following) void follow(following.signal);
    }
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      document.removeEventListener('visibilitychange', restart);
      following?.abort();
    };
  }, [pauseMs]);
}
