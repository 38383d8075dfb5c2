import { sha256 } from '@/lib/kernel/digest';
import { startChainCheck, type Anchor } from '@/lib/log/chain-check';
import type { LogEvent } from '@/lib/log/events';
import { parseEvent, readPages, type StoredEvent } from '@/lib/log/read';
import type { Audit } from './follower';

/** The event, if the row holds one and its look-up columns agree with it. */
function readStored(stored: StoredEvent): LogEvent | undefined {
  try {
    const event = parseEvent(stored);
    const agrees =
      event.type === stored.type &&
      event.traceId === stored.traceId &&
      (event.sessionId ?? null) === stored.sessionId &&
      (event.actionId ?? null) === stored.actionId;
    return agrees && event.workspace === stored.workspaceId ? event : undefined;
  } catch {
    return undefined;
  }
}

/** Checks the stored chain, and hands on its events a page at a time. Answers how many there were. */
export async function walkChain(
  { from, workspaceId, complain, progress }: Omit<Audit, 'progress'> & Partial<Audit>,
  anchors: Anchor[],
  see?: (events: LogEvent[]) => Promise<void> | void,
): Promise<number> {
  const chain = startChainCheck(anchors, complain);
  for await (const page of readPages(from, workspaceId)) {
    const events: LogEvent[] = [];
    for (const stored of page) {
      const event = readStored(stored);
      if (event) {
        chain.add({ seq: event.seq, prev: event.prev, hash: stored.hash, computed: sha256(stored.body) });
        events.push(event);
      } else chain.skip('verify.altered', { seq: stored.seq });
    }
    await see?.(events);
    progress?.('events', page.length);
  }
  return chain.finish();
}
