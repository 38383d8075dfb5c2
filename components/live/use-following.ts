import { useEffect, useEffectEvent } from 'react';

const RETRY_MS = 3000;

/**
 * Calls `ask` again and again, until it answers `stop`. It is meant to wait on the server for news. A hidden tab lets go,
 * because a browser has only six connections to a host; with `hiddenPauseMs` it asks that often, and must not wait.
 */
export function useFollowing(
  pauseMs: number,
  ask: (signal: AbortSignal) => Promise<'stop' | undefined>,
  hiddenPauseMs?: number,
): void {
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    let following: AbortController | undefined;
    async function follow(signal: AbortSignal, restMs: number): Promise<void> {
      while (!signal.aborted) {
        // It fails when the server is restarting, or the network is away.
        const answer = await askNow(signal).catch(() => 'failed');
        if (answer === 'stop') return;
        await new Promise((resolve) => setTimeout(resolve, Math.max(restMs, answer === 'failed' ? RETRY_MS : 0)));
      }
    }
    function restart(): void {
      following?.abort();
      following = new AbortController();
      const restMs = document.hidden ? hiddenPauseMs : pauseMs;
      if (restMs !== undefined) void follow(following.signal, restMs);
    }
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      document.removeEventListener('visibilitychange', restart);
      following?.abort();
    };
  }, [pauseMs, hiddenPauseMs]);
}
