import type { DeliveryState, Message, Outcome, Topic, WebhookFormat } from '@/lib/kernel/webhooks';
import type { Locale } from '@/messages/locales';
import type { Kit } from './kit';

export function webhookTables({ table, index, text, integer, time, flag, json }: Kit) {
  const webhooks = table('webhooks', {
    id: text('id').primaryKey(),
    workspaceId: text('workspace_id').notNull(),
    name: text('name').notNull(),
    format: text<WebhookFormat>('format').notNull(),
    locale: text<Locale>('locale').notNull(),
    topics: json<Topic[]>('topics').notNull(),
    /** Whether messages carry tickets' titles and people's reasons. */
    withText: flag('with_text').notNull(),
    /** Where links lead, unless the operator has named the server's address. */
    origin: text('origin').notNull(),
    /** All of the address that is ever shown. */
    host: text('host').notNull(),
    /** The address and the signing secrets, encrypted. */
    sealed: text('sealed').notNull(),
    /** The last log event that has been looked at for it. */
    position: integer('position').notNull(),
    /** Failed attempts in a row, and how the last of them ended. */
    failures: integer('failures').notNull(),
    fault: json<Outcome>('fault'),
    /** Nothing is sent before this: it has just failed, or it is a channel that has just had a message. */
    restsUntil: time('rests_until').notNull(),
    /** It answered 410, and gets nothing until an admin tries it again. */
    gone: flag('gone').notNull(),
    /** The turn that holds the lease. */
    owner: text('owner'),
    leasedUntil: time('leased_until').notNull(),
    createdAt: time('created_at').notNull(),
  });

  const deliveries = table(
    'deliveries',
    {
      /** The `webhook-id`, which is the same in each attempt. */
      id: text('id').primaryKey(),
      webhookId: text('webhook_id')
        .notNull()
        .references(() => webhooks.id),
      /** The log event that it tells of, or the last of them. */
      seq: integer('seq').notNull(),
      message: json<Message>('message').notNull(),
      state: text<DeliveryState>('state').notNull(),
      attempts: integer('attempts').notNull(),
      outcome: json<Outcome>('outcome'),
      /** The next attempt while it is pending, and after that when it ended. */
      dueAt: time('due_at').notNull(),
      /** When it was queued, or queued again by an admin. */
      queuedAt: time('queued_at').notNull(),
    },
    (t) => [
      index('deliveries_order').on(t.webhookId, t.state, t.seq),
      index('deliveries_due').on(t.webhookId, t.state, t.dueAt, t.seq),
    ],
  );

  return { webhooks, deliveries };
}
