import { and, asc, count, desc, eq, lt, type SQL } from 'drizzle-orm';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import { pageFields, pageOf } from '@/lib/kernel/page';
import { ok } from '@/lib/kernel/problem';
import { DELIVERY_STATES, USUAL_TOPICS, type DeliveryState } from '@/lib/kernel/webhooks';
import { readHead } from '@/lib/log/read';
import { LOCALES } from '@/messages/locales';
import { wordsIn } from '@/messages/say';
import { ofWebhook, readWebhook } from './endpoints';
import { summarise } from './news';
import { readParticulars } from './particulars';
import type { Delivery, Webhook } from './send';
import { headlineOf, sentenceOf } from './wording';

export interface WebhookView extends Pick<
  Webhook,
  'id' | 'name' | 'format' | 'topics' | 'withText' | 'host' | 'gone' | 'failures' | 'fault' | 'restsUntil'
> {
  counts: Record<Exclude<DeliveryState, 'delivered'>, number>;
  deliveredAt?: number;
}

export interface DeliveryView extends Pick<Delivery, 'id' | 'state' | 'attempts' | 'outcome' | 'dueAt'> {
  says: string;
  path?: string;
}

/** A browser that comes back after a long time is told of the latest events only. */
const NEWS_EVENTS = 20_000;

async function present({ db, t: { deliveries } }: Connection, webhook: Webhook): Promise<WebhookView> {
  const { id, name, format, topics, withText, host, gone, failures, fault, restsUntil } = webhook;
  const inState = (state: DeliveryState): SQL | undefined =>
    and(eq(deliveries.webhookId, id), eq(deliveries.state, state));
  const countOf = async (state: DeliveryState): Promise<number> =>
    (await db.select({ count: count() }).from(deliveries).where(inState(state)))[0]?.count ?? 0;
  const [last] = await db
    .select()
    .from(deliveries)
    .where(inState('delivered'))
    .orderBy(desc(deliveries.dueAt))
    .limit(1);
  const counts = { pending: await countOf('pending'), failed: await countOf('failed') };
  return {
    id,
    name,
    format,
    topics,
    withText,
    host,
    gone,
    failures,
    fault,
    restsUntil,
    counts,
    deliveredAt: last?.dueAt,
  };
}

export const listWebhooks = lookup({
  name: 'webhooks.list',
  needs: 'administer',
  input: z.strictObject({}),
  async run({ store: { reader }, workspaceId }) {
    const { webhooks } = reader.t;
    const own = eq(webhooks.workspaceId, workspaceId);
    const rows = await reader.db.select().from(webhooks).where(own).orderBy(asc(webhooks.id));
    return ok(await Promise.all(rows.map((webhook) => present(reader, webhook))));
  },
});

/** An endpoint with its messages, newest first. */
export const getWebhook = lookup({
  name: 'webhooks.get',
  needs: 'administer',
  input: ofWebhook.extend({
    state: z.enum(DELIVERY_STATES).optional(),
    locale: z.enum(LOCALES).default('en'),
    ...pageFields,
  }),
  async run({ store: { reader }, workspaceId }, { id, state, locale, limit, cursor }) {
    const found = await readWebhook(reader, workspaceId, id);
    if (!found.ok) return found;
    const { deliveries } = reader.t;
    const older = cursor === undefined ? undefined : lt(deliveries.seq, cursor);
    // One short read of the index for each state costs less than sorting them all.
    const rows = await Promise.all(
      (state ? [state] : DELIVERY_STATES).map((each) =>
        reader.db
          .select()
          .from(deliveries)
          .where(and(eq(deliveries.webhookId, id), eq(deliveries.state, each), older))
          .orderBy(desc(deliveries.seq))
          .limit(limit + 1),
      ),
    );
    const page = pageOf(
      rows.flat().sort((a, b) => b.seq - a.seq),
      limit,
      ({ seq }) => seq,
    );
    const say = wordsIn(locale);
    const items = page.items.map(async ({ id, state, attempts, outcome, dueAt, message }): Promise<DeliveryView> => {
      const shown = { id, state, attempts, outcome, dueAt };
      if (message.type === 'webhook.test') return { ...shown, says: say('notifications.testMessage') };
      if (message.type === 'summary') return { ...shown, says: headlineOf(say, message) };
      const particulars = await readParticulars(reader, found.value, message.seq).catch(() => undefined);
      return { ...shown, says: particulars ? sentenceOf(say, particulars) : message.type, path: particulars?.path };
    });
    return ok({ ...page, items: await Promise.all(items), webhook: await present(reader, found.value) });
  },
});

export interface BrowserNews {
  seq: number;
  notice?: { title: string; body: string; path: string };
}

/** What a browser should announce since `after`. It can show on a locked screen, so it has none of a ticket's text. */
export const getNews = lookup({
  name: 'news.get',
  needs: 'oversee',
  input: z.strictObject({ after: z.int(), locale: z.enum(LOCALES) }),
  async run({ store: { reader }, workspaceId }, { after, locale }) {
    const { seq } = await readHead(reader, workspaceId);
    const stretch = { workspaceId, after: Math.max(after, seq - NEWS_EVENTS, 0), until: seq };
    const summary = await summarise(reader, stretch, USUAL_TOPICS);
    const named = await Promise.all(
      summary.seqs.map((each) => readParticulars(reader, { workspaceId, withText: false }, each)),
    );
    const say = wordsIn(locale);
    const notice = named[0] && {
      title: headlineOf(say, summary),
      body: named.map((each) => sentenceOf(say, each)).join('\n'),
      path: named.length === 1 ? named[0].path : '/inbox',
    };
    return ok<BrowserNews>({ seq, notice });
  },
});
