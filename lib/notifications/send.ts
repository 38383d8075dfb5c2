import type { Row } from '@/db/schema';
import type { Core } from '@/lib/kernel/context';
import { isoTime } from '@/lib/kernel/time';
import type { Outcome } from '@/lib/kernel/webhooks';
import { wordsIn } from '@/messages/say';
import { signatureHeaders, unseal } from './credentials';
import { readParticulars, type Particulars } from './particulars';
import { post } from './post';
import { slackSummary, slackTest } from './slack';

export type Webhook = Row<'webhooks'>;
export type Delivery = Row<'deliveries'>;

async function compose({ store, webhooks }: Core, webhook: Webhook, { message, queuedAt }: Delivery): Promise<object> {
  const origin = webhooks.origin ?? webhook.origin;
  const read = (seq: number): Promise<Particulars> => readParticulars(store.reader, webhook, seq);
  if (message.type === 'summary')
    return slackSummary(wordsIn(webhook.locale), origin, message, await Promise.all(message.seqs.map(read)));
  if (message.type === 'webhook.test') {
    if (webhook.format === 'slack') return slackTest(wordsIn(webhook.locale), origin);
    return { type: message.type, timestamp: isoTime(queuedAt), data: { url: `${origin}/inbox` } };
  }
  const { type, at, path, data } = await read(message.seq);
  return { type, timestamp: at, data: { url: origin + path, ...data } };
}

/** Words a message, signs it, and makes one attempt. */
export async function send(core: Core, webhook: Webhook, delivery: Delivery, signal?: AbortSignal): Promise<Outcome> {
  const credentials = unseal(core.dataDir, webhook.sealed);
  if (!credentials) return { kind: 'unreadable' };
  // Throwing would lose the outcomes of the messages before this one, and hold up those after it for ever.
  const body = await compose(core, webhook, delivery).then(JSON.stringify, (err: unknown) =>
    core.logger.error({ err, delivery: delivery.id }, 'a message could not be worded'),
  );
  if (!body) return { kind: 'damaged' };
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Countersign',
    ...signatureHeaders(credentials, { id: delivery.id, body, now: core.now() }),
  };
  return post({ url: new URL(credentials.url), headers, body }, core.webhooks.networks, signal);
}
