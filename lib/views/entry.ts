import { z } from 'zod';
import { lookup } from '@/lib/access/verb';
import { isStopId } from '@/lib/inbox/items';
import { ok, type Result } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { readHead } from '@/lib/log/read';
import { readRows, type InboxRow } from './inbox-row';
import { getReview, type Review } from './review';
import { getStop, type StopView } from './stop';

/** One item of the inbox, opened: its row, and its card or its stop. */
export type Entry = {
  row: InboxRow;
  /** It shows at least what had happened by this event. */
  seq: number;
} & ({ review: Review; stop?: undefined } | { stop: StopView; review?: undefined });

export const getInboxEntry = lookup({
  name: 'inbox.entry',
  needs: 'audit',
  input: z.strictObject({ id: idSchema }),
  async run(context, { id }): Promise<Result<Entry>> {
    const { seq } = await readHead(context.store.reader, context.workspaceId);
    const withRow = async (): Promise<Pick<Entry, 'row' | 'seq'>> => {
      const [row] = await readRows(context, [id]);
      if (!row) throw new Error(`Item ${id} has gone from the database.`);
      return { row, seq };
    };
    let actionId = id;
    if (isStopId(id)) {
      const stopped = await getStop(context, { stopId: id });
      if (!stopped.ok) return stopped;
      const { held, actionId: cause } = stopped.value.stop;
      if (held || !cause) return ok({ stop: stopped.value, ...(await withRow()) });
      // A stop that an action caused is dealt with on that action's card.
      actionId = cause;
    }
    const review = await getReview(context, { actionId });
    return review.ok ? ok({ review: review.value, ...(await withRow()) }) : review;
  },
});
