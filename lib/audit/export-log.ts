import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { about, ok, refuse } from '@/lib/kernel/problem';
import { advanceCheckpoint } from '@/lib/log/checkpoints';
import { exportLine, readPages } from '@/lib/log/read';

export const exportLog = lookup({
  name: 'log.export',
  needs: 'audit',
  cost: { points: 30 },
  input: z.strictObject({}),
  async run({ store, workspaceId }) {
    async function* chunks(): AsyncGenerator<string> {
      for await (const page of readPages(store.reader, workspaceId)) yield `${page.map(exportLine).join('\n')}\n`;
    }
    return ok(chunks());
  },
});

/** A signed checkpoint of the log's head. */
export const getCheckpoint = lookup({
  name: 'log.checkpoint',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const checkpoint = await advanceCheckpoint(context, context.workspaceId);
    return checkpoint ? ok(checkpoint) : about(refuse('refused', 'audit.notSigned'), { recovery: 'person' });
  },
});
