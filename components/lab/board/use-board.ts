import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import { useFollowing } from '@/components/live/use-following';
import type { Board } from '@/lib/lab/board';
import { readClock } from '@/lib/lab/clock';

/** However busy the class, a page asks no more often than this. */
const PAUSE_MS = 250;

/** Follows the learners as data. Only a change to the class itself has the server draw the page again. */
export function useBoard<Shown extends Omit<Board, 'rows'>>(rendered: Shown, view: 'board' | 'wall'): Shown {
  const [heard, setHeard] = useState(rendered);
  const board = heard.now > rendered.now ? heard : rendered;
  useFollowing(PAUSE_MS, async (signal) => {
    const response = await fetch(`/lab/${board.group.id}/live?${new URLSearchParams({ view, after: board.stamp })}`, {
      signal,
    });
    if (response.status === 401 || response.status === 404) return 'stop';
    setHeard((await response.json()) as Shown);
    return undefined;
  });

  const router = useRouter();
  const [drawnFor, isFor] = [rendered, board].map(
    ({ group, now }) => `${group.updatedAt} ${group.codeExpiresAt > now} ${readClock(group.clock, now).state}`,
  );
  useEffect(() => {
    if (drawnFor !== isFor) router.refresh();
  }, [drawnFor, isFor, router]);
  return board;
}
