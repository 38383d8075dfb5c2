import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { sha256 } from '@/lib/kernel/digest';
import { ok } from '@/lib/kernel/problem';
import { startChainCheck } from '@/lib/log/chain-check';
import type { LogEvent } from '@/lib/log/events';
import { exportLine, parseEvent, readPages, type StoredEvent } from '@/lib/log/read';
import { startFlawList } from './report';

export const exportLog = lookup({
  name: 'log.export',
  needs: 'audit',
  input: z.strictObject({}),
  async run({ store, workspaceId }) {
    async function* chunks(): AsyncGenerator<string> {
      for await (const page of readPages(store.reader, workspaceId)) yield `${page.map(exportLine).join('\n')}\n`;
    }
    return ok(chunks());
  },
});

function readStored(stored: StoredEvent): LogEvent | undefined {
  try {
    return parseEvent(stored);
  } catch {
    return undefined;
  }
}

export const verifyLog = lookup({
  name: 'log.verify',
  needs: 'audit',
  input: z.strictObject({}),
  async run({ store, workspaceId }) {
    const flaws = startFlawList();
    const chain = startChainCheck(flaws.add);
    for await (const page of readPages(store.reader, workspaceId)) {
      for (const stored of page) {
        const event = readStored(stored);
        if (event) chain.add({ seq: event.seq, prev: event.prev, hash: stored.hash, computed: sha256(stored.body) });
        else chain.skip('verify.altered', { seq: stored.seq });
      }
    }
    chain.finish();
    return ok(flaws.report(chain.count()));
  },
});
