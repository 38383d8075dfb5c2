import type { Core } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { refuse, type Refusal } from '@/lib/kernel/problem';
import { MINUTE_MS } from '@/lib/kernel/time';

/** How much of one turn of the event loop may go to starting programs' requests. People's are started in every turn. */
const SHARE_MS = 8;
/** About one batch. Past this, a reviewer's decision would wait behind programs' writes. */
const MOST_QUEUED_WRITES = 64;
const STARTS_PER_TURN = 32;

/** Answers at once where there is room, and otherwise when it is that program's turn. */
export type Admit = (program: { id: string; name: string }) => Refusal | Promise<void> | undefined;

/**
 * Keeps programs from taking the whole server. When it is short of time their requests wait, each program in a line
 * of its own and the lines in turn, so a flood delays only whoever sends it. A request that has started holds nothing,
 * and may wait for a decision as long as it likes.
 */
export function createAdmission({ store, now }: Core, requestsPerMinute: number): Admit {
  const lines = new Map<string, (() => void)[]>();
  const counts = new Map<string, number>();
  let minuteEndsAt = 0;
  let shareEndsAt: number | undefined;

  function hasRoom(): boolean {
    const nowMs = performance.now();
    if (shareEndsAt === undefined) {
      shareEndsAt = nowMs + SHARE_MS;
      setImmediate(nextTurn);
    }
    return nowMs < shareEndsAt && store.queuedWrites() < MOST_QUEUED_WRITES;
  }

  function startNext(): void {
    const [first] = lines;
    if (!first || !hasRoom()) return;
    const [id, line] = first;
    line.shift()?.();
    lines.delete(id);
    if (line.length > 0) lines.set(id, line);
  }

  function nextTurn(): void {
    shareEndsAt = undefined;
    if (lines.size === 0) return;
    if (store.queuedWrites() >= MOST_QUEUED_WRITES) {
      shareEndsAt = 0;
      return void setTimeout(nextTurn, 1);
    }
    // One each, so that the time which a start took is known before the next.
    for (let count = 0; count < STARTS_PER_TURN; count++) setImmediate(startNext);
  }

  function refuseOverRate({ id, name }: Parameters<Admit>[0]): Refusal | undefined {
    if (now() >= minuteEndsAt) {
      minuteEndsAt = now() + MINUTE_MS;
      counts.clear();
    }
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    if (count <= requestsPerMinute) return undefined;
    const seconds = Math.ceil((minuteEndsAt - now()) / 1000);
    return refuse('rate_limited', 'http.tooOften', { name, limit: requestsPerMinute, seconds });
  }

  return (program) => {
    const refusal = refuseOverRate(program);
    if (refusal || (hasRoom() && lines.size === 0)) return refusal;
    const line = lines.get(program.id) ?? [];
    if (line.length >= LIMITS.waitingRequests)
      return refuse('rate_limited', 'http.tooManyAtOnce', { name: program.name, limit: LIMITS.waitingRequests });
    lines.set(program.id, line);
    return new Promise((resolve) => line.push(resolve));
  };
}
