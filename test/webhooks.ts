import { verbs } from '@/lib/countersign';
import { serveWebhook } from '@/lib/notifications/dispatch';
import { must } from './installation';
import { recorder } from './upstream/recorder';
import { world, type World } from './world';

export const ORIGIN = 'https://countersign.example.com';
export const LOOPBACK = { webhooks: { networks: ['127.0.0.1/32'] } };

/** An endpoint whose receiver listens on loopback. */
export async function endpoint(w: World, more: object = {}) {
  const receiver = await recorder();
  const { id, secret } = await must(
    verbs.addWebhook(w.admin, {
      name: 'Receiver',
      url: `${receiver.url}/services/private-part`,
      format: 'standard',
      topics: ['halted', 'stopped', 'waiting'],
      origin: ORIGIN,
      ...more,
    }),
  );
  return {
    id,
    secret: secret!,
    receiver,
    serve: (core = w.core) => serveWebhook(core, id),
    bodies: () => receiver.requests.map(({ body }) => JSON.parse(body)),
    answerWith: (status: number, headers = {}) =>
      void (receiver.answer = (_, response) => response.writeHead(status, headers).end()),
    page: () => must(verbs.getWebhook(w.admin, { id })),
  };
}

export async function withEndpoint(more?: object) {
  const w = await world(undefined, LOOPBACK);
  return { w, hook: await endpoint(w, more) };
}
