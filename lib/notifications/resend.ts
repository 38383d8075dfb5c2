import { and, eq, inArray } from 'drizzle-orm';
import { command } from '@/lib/access/verb';
import { ok } from '@/lib/kernel/problem';
import { idSchema } from '@/lib/kernel/text';
import { isDelivered } from '@/lib/kernel/webhooks';
import { record } from '@/lib/log/append';
import { ofWebhook, readWebhook } from './endpoints';
import { newDelivery } from './queue';
import { afterAttempt, healthAfter, HEALTHY } from './schedule';
import { send } from './send';
import { insertDelivery } from './turn';

/** Sends a test message now, once, and answers how that went. An endpoint that takes it is no longer left to rest. */
export const testWebhook = command({
  name: 'webhook.test',
  needs: 'administer',
  input: ofWebhook,
  async run(context, { id }) {
    const { store, workspaceId, now } = context;
    const found = await readWebhook(store.reader, workspaceId, id);
    if (!found.ok) return found;
    const webhook = found.value;
    const delivery = newDelivery(webhook, context.traceId + now(), 0, { type: 'webhook.test' }, now());
    const outcome = await send(context, webhook, delivery);
    return store.write(workspaceId, async (tx) => {
      const still = await readWebhook(tx, workspaceId, id);
      if (!still.ok) return still;
      const seq = await record(tx, context, { type: 'webhook.tested', data: { id, name: webhook.name } });
      await insertDelivery(tx, afterAttempt({ ...delivery, seq }, webhook, outcome, now()));
      const health = isDelivered(outcome) ? HEALTHY : healthAfter(still.value, outcome, now());
      await tx.db.update(tx.t.webhooks).set(health).where(eq(tx.t.webhooks.id, id));
      return ok({ outcome });
    });
  },
});

/** Makes one message due now, or all that have failed or are waiting, and wakes their endpoint. */
export const retryDeliveries = command({
  name: 'webhook.retry',
  needs: 'administer',
  input: ofWebhook.extend({ deliveryId: idSchema.optional() }),
  run: (context, { id, deliveryId }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const { deliveries, webhooks } = tx.t;
      const found = await readWebhook(tx, tx.workspaceId, id);
      if (!found.ok) return found;
      const now = context.now();
      const { length: count } = await tx.db
        .update(deliveries)
        .set({ state: 'pending', dueAt: now, queuedAt: now })
        .where(
          and(
            eq(deliveries.webhookId, id),
            inArray(deliveries.state, ['pending', 'failed']),
            deliveryId === undefined ? undefined : eq(deliveries.id, deliveryId),
          ),
        )
        .returning({ seq: deliveries.seq });
      await tx.db.update(webhooks).set({ gone: false, restsUntil: 0 }).where(eq(webhooks.id, id));
      await record(tx, context, { type: 'webhook.retried', data: { id, name: found.value.name, count } });
      return ok({ count });
    }),
});
