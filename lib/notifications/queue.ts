import { and, eq } from 'drizzle-orm';
import { fixed, param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import type { Core } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import type { Message } from '@/lib/kernel/webhooks';
import { readNews, STRETCH_EVENTS, summarise } from './news';
import type { Delivery, Webhook } from './send';

const selectPending = preparedOne((db, { deliveries }) =>
  db
    .select({ id: deliveries.id })
    .from(deliveries)
    .where(and(eq(deliveries.webhookId, param('id')), eq(deliveries.state, 'pending')))
    .limit(fixed(1)),
);

/** The id follows from `what`, so a message that is queued again after a restore is known for the same one. */
export function newDelivery(webhook: Webhook, what: string, seq: number, message: Message, now: number): Delivery {
  const id = `msg_${sha256(`${webhook.id}.${what}`).slice(0, 32)}`;
  return {
    id,
    webhookId: webhook.id,
    seq,
    message,
    state: 'pending',
    attempts: 0,
    outcome: null,
    dueAt: now,
    queuedAt: now,
  };
}

/** A channel has one message under way at a time. What happens meanwhile stays in the log, for the next one. */
export async function mayQueue(from: Connection, webhook: Webhook, now: number): Promise<boolean> {
  if (webhook.format === 'standard') return true;
  return webhook.restsUntil <= now && !(await selectPending(from, { id: webhook.id }));
}

/** The messages for what follows an endpoint's position, and the position that they bring it to. */
export async function readOn(
  { store: { reader }, now }: Core,
  webhook: Webhook,
  head: { seq: number; hash: string },
): Promise<{ queued: Delivery[]; position: number }> {
  const { workspaceId, position: after, topics, format } = webhook;
  if (format === 'slack') {
    const summary = await summarise(reader, { workspaceId, after, until: head.seq }, topics);
    const delivery = newDelivery(webhook, head.hash, head.seq, { type: 'summary', ...summary }, now());
    return { queued: summary.seqs.length > 0 ? [delivery] : [], position: head.seq };
  }
  const until = Math.min(after + STRETCH_EVENTS, head.seq);
  const queued = (await readNews(reader, { workspaceId, after, until }, topics)).map(({ type, event: { seq, hash } }) =>
    newDelivery(webhook, hash, seq, { type, seq }, now()),
  );
  return { queued, position: until };
}
