import type { Core } from '@/lib/kernel/context';
import { readPages, type StoredEvent } from '@/lib/log/read';

/** The ration keeps a lab workspace's log short enough to hold. */
export async function readWholeLog({ store }: Core, workspaceId: string): Promise<StoredEvent[]> {
  const log: StoredEvent[] = [];
  for await (const page of readPages(store.reader, workspaceId)) log.push(...page);
  return log;
}
