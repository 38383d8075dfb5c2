import { and, asc, eq, inArray, lt, lte } from 'drizzle-orm';
import { fixed, inserter, param, prepared } from '@/db/query';
import type { Transaction } from '@/db/store';
import type { Core } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { isDelivered } from '@/lib/kernel/webhooks';
import { readHead } from '@/lib/log/read';
import { ANSWER_LIMIT_MS } from './post';
import { mayQueue, readOn } from './queue';
import { afterAttempt, GIVE_UP_AFTER_MS, healthAfter, KEEP_ENDED_MS, type Health } from './schedule';
import { send, type Delivery, type Webhook } from './send';

/** A turn starts no attempt after this, so that its last one ends well within the lease. */
const SENDING_MS = 10_000;
export const LEASE_MS = SENDING_MS + 2 * ANSWER_LIMIT_MS;

/** The outcomes of so many attempts are stored together. After a crash, they are sent again under the same ids. */
const BATCH_MESSAGES = 50;

export const insertDelivery = inserter('deliveries');

const selectDue = prepared((db, { deliveries }) =>
  db
    .select()
    .from(deliveries)
    .where(
      and(eq(deliveries.webhookId, param('id')), eq(deliveries.state, 'pending'), lte(deliveries.dueAt, param('now'))),
    )
    .orderBy(asc(deliveries.dueAt), asc(deliveries.seq))
    .limit(fixed(BATCH_MESSAGES)),
);

async function dueFor({ store, now }: Core, { id, restsUntil }: Webhook): Promise<Delivery[]> {
  return restsUntil > now() ? [] : selectDue(store.reader, { id, now: now() });
}

async function isBehind({ store, now }: Core, webhook: Webhook, head: { seq: number }): Promise<boolean> {
  return webhook.position < head.seq && mayQueue(store.reader, webhook, now());
}

async function claim({ store, now }: Core, { id, workspaceId }: Webhook): Promise<Webhook | undefined> {
  const [claimed] = await store.write(workspaceId, async ({ db, t: { webhooks } }) =>
    db
      .update(webhooks)
      .set({ owner: newId('turn'), leasedUntil: now() + LEASE_MS })
      .where(and(eq(webhooks.id, id), eq(webhooks.gone, false), lte(webhooks.leasedUntil, now())))
      .returning(),
  );
  return claimed;
}

/** Stores a turn's work, unless the endpoint has been removed or another node has taken it over. */
function commit(
  { store }: Core,
  { id, workspaceId, owner }: Webhook,
  change: Partial<Webhook>,
  more: (tx: Transaction) => Promise<void>,
): Promise<Webhook | undefined> {
  return store.write(workspaceId, async (tx) => {
    const { webhooks } = tx.t;
    const [held] = await tx.db
      .update(webhooks)
      .set(change)
      .where(and(eq(webhooks.id, id), eq(webhooks.owner, owner ?? '')))
      .returning();
    if (held) await more(tx);
    return held;
  });
}

async function storeAttempts(tx: Transaction, { id }: Webhook, tried: Delivery[], now: number): Promise<void> {
  const { deliveries } = tx.t;
  for (const { id, state, attempts, outcome, dueAt } of tried)
    await tx.db.update(deliveries).set({ state, attempts, outcome, dueAt }).where(eq(deliveries.id, id));
  const last = tried.at(-1)?.outcome;
  if (!last) return;
  const own = eq(deliveries.webhookId, id);
  // Only on a failure: a server that was off for days has not tried yet.
  if (!isDelivered(last))
    await tx.db
      .update(deliveries)
      .set({ state: 'failed', outcome: last, dueAt: now })
      .where(and(own, eq(deliveries.state, 'pending'), lt(deliveries.queuedAt, now - GIVE_UP_AFTER_MS)));
  await tx.db
    .delete(deliveries)
    .where(and(own, inArray(deliveries.state, ['delivered', 'failed']), lt(deliveries.dueAt, now - KEEP_ENDED_MS)));
}

/** One at a time, which keeps them in order for as long as the endpoint answers. */
async function sendDue(core: Core, webhook: Webhook, signal?: AbortSignal): Promise<void> {
  const startedAt = core.now();
  const tried: Delivery[] = [];
  let health: Health | undefined;
  for (const delivery of await dueFor(core, webhook)) {
    const outcome = await send(core, webhook, delivery, signal);
    // The server is stopping, which is no fault of the endpoint's.
    if (signal?.aborted && !isDelivered(outcome)) break;
    tried.push(afterAttempt(delivery, webhook, outcome, core.now()));
    health = healthAfter({ ...webhook, ...health }, outcome, core.now());
    if (health.restsUntil > 0 || core.now() - startedAt > SENDING_MS) break;
  }
  await commit(core, webhook, { ...health, owner: null, leasedUntil: 0 }, (tx) =>
    storeAttempts(tx, webhook, tried, core.now()),
  );
}

/**
 * Under an endpoint's lease, queues what is new in the log and sends what is due. It writes nothing when there is nothing
 * to do. True if there may be more to do at once.
 */
export async function takeTurn(core: Core, seen: Webhook, signal?: AbortSignal): Promise<boolean> {
  if (seen.gone || seen.leasedUntil > core.now()) return false;
  const head = await readHead(core.store.reader, seen.workspaceId);
  const { length: due } = await dueFor(core, seen);
  if (due === 0 && !(await isBehind(core, seen, head))) return false;

  let webhook = await claim(core, seen);
  if (webhook && (await isBehind(core, webhook, head))) {
    const { queued, position } = await readOn(core, webhook, head);
    webhook = await commit(core, webhook, { position, leasedUntil: core.now() + LEASE_MS }, async (tx) => {
      for (const delivery of queued) await insertDelivery(tx, delivery);
    });
  }
  if (!webhook) return false;
  await sendDue(core, webhook, signal);
  return webhook.position < head.seq || (await dueFor(core, webhook)).length > 0;
}
