import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@/lib/kernel/time';
import { isDelivered, type Outcome } from '@/lib/kernel/webhooks';
import type { Delivery, Webhook } from './send';

/** After the first failed attempt, the second, and so on. From then on it is an hour. */
const RETRY_AFTER_MS = [5 * SECOND_MS, 30 * SECOND_MS, 2 * MINUTE_MS, 10 * MINUTE_MS, 30 * MINUTE_MS];
const LONGEST_REST_MS = 5 * MINUTE_MS;
const BETWEEN_SLACK_MESSAGES_MS = MINUTE_MS;

/** Long enough to outlast a weekend. */
export const GIVE_UP_AFTER_MS = 3 * DAY_MS;
export const KEEP_ENDED_MS = 14 * DAY_MS;

function statusOf(outcome: Outcome): number | undefined {
  return outcome.kind === 'answered' ? outcome.status : undefined;
}

function askedToWaitMs(outcome: Outcome): number {
  return Math.min((outcome.kind === 'answered' && outcome.retryAfterMs) || 0, HOUR_MS);
}

export function afterAttempt(delivery: Delivery, { format }: Webhook, outcome: Outcome, now: number): Delivery {
  const tried = { ...delivery, attempts: delivery.attempts + 1, outcome, dueAt: now };
  if (isDelivered(outcome)) return { ...tried, state: 'delivered' };
  // Slack will never take a message that it calls malformed, and the next one waits for this one.
  const hopeless = statusOf(outcome) === 410 || (format === 'slack' && statusOf(outcome) === 400);
  if (hopeless || delivery.message.type === 'webhook.test') return { ...tried, state: 'failed' };
  return { ...tried, dueAt: now + Math.max(RETRY_AFTER_MS[delivery.attempts] ?? HOUR_MS, askedToWaitMs(outcome)) };
}

export type Health = Pick<Webhook, 'failures' | 'fault' | 'restsUntil' | 'gone'>;

export const HEALTHY: Health = { failures: 0, fault: null, restsUntil: 0, gone: false };

/** An endpoint that fails is left alone for longer each time, however many messages wait for it. */
export function healthAfter({ format, failures }: Webhook, outcome: Outcome, now: number): Health {
  if (isDelivered(outcome)) return { ...HEALTHY, restsUntil: format === 'slack' ? now + BETWEEN_SLACK_MESSAGES_MS : 0 };
  const restMs = Math.max(Math.min(SECOND_MS * 2 ** failures, LONGEST_REST_MS), askedToWaitMs(outcome));
  return { failures: failures + 1, fault: outcome, restsUntil: now + restMs, gone: statusOf(outcome) === 410 };
}
