import type { ActionState } from './records';

/** A summary for people in a Slack channel; or signed JSON for a program, one message for each event. */
export const WEBHOOK_FORMATS = ['slack', 'standard'] as const;

/** What an endpoint can ask to be told of, the most urgent first. */
export const TOPICS = ['halted', 'stopped', 'waiting', 'decided', 'ended'] as const;

/** What a reviewer has to act on. */
export const USUAL_TOPICS = ['halted', 'stopped', 'waiting'] as const satisfies Topic[];

export const DELIVERY_STATES = ['pending', 'delivered', 'failed'] as const;

export type WebhookFormat = (typeof WEBHOOK_FORMATS)[number];
export type Topic = (typeof TOPICS)[number];
export type DeliveryState = (typeof DELIVERY_STATES)[number];

export type NewsType =
  | `action.${Exclude<ActionState, 'applying' | 'needs_info'>}`
  | 'action.decided'
  | 'stop.opened'
  | 'halt.set'
  | 'halt.lifted';

/** A stretch of the log in brief: how much happened, and the events to name. */
export interface Summary {
  counts: Partial<Record<Topic, number>>;
  seqs: number[];
}

/** A stored message only points into the log, so it holds no text that an erasure would have to find. */
export type Message = { type: NewsType; seq: number } | ({ type: 'summary' } & Summary) | { type: 'webhook.test' };

/** How an attempt ended. An error's own words are not kept, since they can repeat the address. */
export type Outcome =
  | { kind: 'answered'; status: number; retryAfterMs?: number }
  | { kind: 'unreachable'; code: string }
  | { kind: 'blocked'; address: string }
  /** `unreadable` is said of the endpoint's secrets, and `damaged` of the record that the message tells of. */
  | { kind: 'timeout' | 'unreadable' | 'damaged' };

export function isDelivered(outcome: Outcome): boolean {
  return outcome.kind === 'answered' && outcome.status >= 200 && outcome.status < 300;
}

/** What the operator has said about messages that leave the server. */
export interface WebhookSettings {
  /** Beyond the public internet, the networks that they may go to, in CIDR form. */
  networks: string[];
  /** The origin for their links. Without one, it is where the admin was when they added the endpoint. */
  origin?: string;
}
