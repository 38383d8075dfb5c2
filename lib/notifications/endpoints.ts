import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { command } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { LIMITS } from '@/lib/kernel/limits';
import { echo, refuseSecrets } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { idSchema, text } from '@/lib/kernel/text';
import { DAY_MS } from '@/lib/kernel/time';
import { TOPICS, WEBHOOK_FORMATS } from '@/lib/kernel/webhooks';
import { record } from '@/lib/log/append';
import { LOCALES } from '@/messages/locales';
import { blockedAddressIn } from './address';
import { newSigningSecret, seal, unseal } from './credentials';
import { HEALTHY } from './schedule';
import type { Webhook } from './send';

/** After a rotation both secrets sign for this long, so that the receiver can change over without losing a message. */
const OVERLAP_MS = DAY_MS;

export const ofWebhook = z.strictObject({ id: idSchema });

// The name is written to the log, where an address that was pasted into the wrong field must not end up.
const nameSchema = text(LIMITS.nameChars)
  .trim()
  .refine((name) => !name.includes('://'), 'webhooks.addressAsName');
const urlSchema = text(LIMITS.webhookUrlChars);

export async function readWebhook({ db, t }: Connection, workspaceId: string, id: string): Promise<Result<Webhook>> {
  const [found] = await db
    .select()
    .from(t.webhooks)
    .where(and(eq(t.webhooks.workspaceId, workspaceId), eq(t.webhooks.id, id)));
  return found ? ok(found) : refuse('not_found', 'webhooks.notFound', { id: echo(id) });
}

/** No refusal repeats the address. */
function parseAddress({ webhooks: { networks } }: Context, typed: string): Result<URL> {
  const url = URL.parse(typed.trim());
  const field = 'url';
  if (!url || !/^https?:$/.test(url.protocol)) return refuse('invalid_input', 'webhooks.notAnAddress', { field });
  const address = blockedAddressIn(url, networks);
  if (url.protocol === 'http:' && networks.length === 0)
    return refuse('invalid_input', 'webhooks.plainHttp', { field });
  return address ? refuse('invalid_input', 'webhooks.blocked', { field, address }) : ok(url);
}

/** An endpoint hears of what happens from now on. The answer is the only time that its signing secret is shown. */
export const addWebhook = command({
  name: 'webhook.add',
  needs: 'administer',
  handlesSecrets: true,
  input: z.strictObject({
    name: nameSchema,
    url: urlSchema,
    format: z.enum(WEBHOOK_FORMATS),
    topics: z
      .array(z.enum(TOPICS))
      .max(TOPICS.length)
      .refine((topics) => topics.length > 0, 'webhooks.noTopics'),
    withText: z.boolean().default(false),
    locale: z.enum(LOCALES).default('en'),
    origin: z.url({ protocol: /^https?$/ }).transform((origin) => new URL(origin).origin),
  }),
  async run(context, { url: typed, ...chosen }) {
    const { name, format, topics, withText } = chosen;
    const url = refuseSecrets({ name }) ?? parseAddress(context, typed);
    if (!url.ok) return url;
    const id = newId('whk');
    const secret = format === 'standard' ? newSigningSecret() : undefined;
    const sealed = seal(context.dataDir, { url: url.value.href, secret });
    return context.store.write(context.workspaceId, async (tx) => {
      const { db, t, workspaceId } = tx;
      if ((await db.select().from(t.webhooks).where(eq(t.webhooks.workspaceId, workspaceId))).length >= LIMITS.webhooks)
        return refuse('refused', 'webhooks.tooMany', { limit: LIMITS.webhooks });
      const position = await record(tx, context, {
        type: 'webhook.added',
        data: { id, name, format, topics, withText },
      });
      await db.insert(t.webhooks).values({
        ...chosen,
        ...HEALTHY,
        id,
        workspaceId,
        host: url.value.host,
        sealed,
        position,
        leasedUntil: 0,
        createdAt: context.now(),
      });
      return ok({ id, secret });
    });
  },
});

/** Replaces an endpoint's secret: for Slack the address, and otherwise the signing secret, with a new address if one is given. */
export const rotateWebhook = command({
  name: 'webhook.rotate',
  needs: 'administer',
  handlesSecrets: true,
  input: ofWebhook.extend({ url: urlSchema.optional(), endEarlier: z.boolean().default(false) }),
  async run(context, { id, url: typed, endEarlier }) {
    const { store, workspaceId, dataDir } = context;
    const found = await readWebhook(store.reader, workspaceId, id);
    if (!found.ok) return found;
    const { name, format } = found.value;
    const before = format === 'standard' ? unseal(dataDir, found.value.sealed) : undefined;
    const address = typed ?? before?.url;
    if (address === undefined) return refuse('invalid_input', 'webhooks.addressNeeded', { field: 'url' });
    const url = parseAddress(context, address);
    if (!url.ok) return url;

    const secret = format === 'standard' ? newSigningSecret() : undefined;
    const earlier =
      before?.secret && !endEarlier ? { secret: before.secret, until: context.now() + OVERLAP_MS } : undefined;
    const sealed = seal(dataDir, { url: url.value.href, secret, earlier });
    return store.write(workspaceId, async (tx) => {
      const { webhooks } = tx.t;
      const [changed] = await tx.db
        .update(webhooks)
        .set({ ...HEALTHY, sealed, host: url.value.host })
        .where(and(eq(webhooks.id, id), eq(webhooks.sealed, found.value.sealed)))
        .returning({ id: webhooks.id });
      if (!changed) return refuse('stale', 'webhooks.changedMeanwhile', { name });
      await record(tx, context, { type: 'webhook.rotated', data: { id, name, moved: typed !== undefined } });
      return ok({ id, secret });
    });
  },
});

export const removeWebhook = command({
  name: 'webhook.remove',
  needs: 'administer',
  input: ofWebhook,
  run: (context, { id }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const { db, t } = tx;
      const found = await readWebhook(tx, tx.workspaceId, id);
      if (!found.ok) return found;
      await db.delete(t.deliveries).where(eq(t.deliveries.webhookId, id));
      await db.delete(t.webhooks).where(eq(t.webhooks.id, id));
      await record(tx, context, { type: 'webhook.removed', data: { id, name: found.value.name } });
      return ok({ id });
    }),
});
