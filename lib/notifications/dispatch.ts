import { prepared } from '@/db/query';
import type { Core } from '@/lib/kernel/context';
import { repeat } from '@/lib/kernel/repeat';
import { takeTurn } from './turn';

const LOOK_EVERY_MS = 1000;

const selectAll = prepared((db, { webhooks }) => db.select().from(webhooks));

/** Does all that can be done now for one endpoint. It is read afresh for each turn, since an admin may change it. */
export async function serveWebhook(core: Core, id: string, signal?: AbortSignal): Promise<void> {
  while (!signal?.aborted) {
    const webhook = (await selectAll(core.store.reader)).find((each) => each.id === id);
    if (!webhook || !(await takeTurn(core, webhook, signal))) return;
  }
}

/** Serves each endpoint apart, so that a slow one holds up no other. Every node runs this until the signal fires. */
export async function keepDelivering(core: Core, signal: AbortSignal): Promise<void> {
  const serving = new Map<string, Promise<unknown>>();
  const failure = 'webhooks could not be served';
  async function run(): Promise<void> {
    for (const { id } of await selectAll(core.store.reader)) {
      void serving.getOrInsertComputed(id, () =>
        serveWebhook(core, id, signal)
          .catch((err: unknown) => core.logger.error({ err }, failure))
          .finally(() => serving.delete(id)),
      );
    }
  }
  await repeat(core, signal, { everyMs: LOOK_EVERY_MS, failure, run });
  await Promise.all(serving.values());
}
