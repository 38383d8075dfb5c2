import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { readHead } from '@/lib/log/read';
import { EVERYTHING, waitFor } from '@/lib/log/tail';

const WAIT_LIMIT_MS = 25_000;

/** Waits until the log has moved past `after`, and answers where it stands. Live pages follow this. */
export const awaitChange = lookup({
  name: 'log.await',
  needs: 'audit',
  input: z.strictObject({ after: z.int() }),
  async run(context, { after }) {
    const read = (): ReturnType<typeof readHead> => readHead(context.store.reader, context.workspaceId);
    const { seq } = await waitFor(context, {
      topic: EVERYTHING,
      limitMs: WAIT_LIMIT_MS,
      read,
      settled: (head) => head.seq !== after,
    });
    return ok({ seq });
  },
});
