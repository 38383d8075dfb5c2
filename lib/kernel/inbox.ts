import { z } from 'zod';
import { idSchema } from './text';

// The inbox's words. The schema, the verbs and the pages all need them.

export const INBOX_TABS = ['review', 'stopped', 'unknown', 'asked', 'lapsed'] as const;
/** In the order in which they are sorted. A call that nobody has rated comes before what is known to be low. */
export const INBOX_RISKS = ['high', 'medium', 'none', 'low'] as const;
export const INBOX_SORTS = ['oldest', 'newest', 'risk', 'due', 'agent', 'tool', 'category'] as const;
export const INBOX_FACETS = ['risk', 'agent', 'tool', 'category', 'reason'] as const;
export const TIME_LEFT = ['1h', '8h', '24h'] as const;
export const BULK_ACTS = ['runAgain', 'renew', 'close'] as const;

export type InboxTab = (typeof INBOX_TABS)[number];
export type InboxCounts = Record<InboxTab, number>;
export type InboxFacet = (typeof INBOX_FACETS)[number];
export type BulkAct = (typeof BULK_ACTS)[number];

/** The tabs whose items expire. */
export const TIMED_TABS: readonly InboxTab[] = ['review', 'asked'];

/** What can be done to all of a tab at once. None of it approves anything. */
export const BULK_ACTS_OF: Record<InboxTab, readonly BulkAct[]> = {
  review: ['runAgain'],
  stopped: ['runAgain', 'close'],
  lapsed: ['renew', 'runAgain', 'close'],
  asked: [],
  unknown: [],
};

/** A tab, its filters and its order: all that an address of the inbox says, but for the open item. */
export const inboxViewSchema = z.strictObject({
  tab: z.enum(INBOX_TABS).default('review'),
  sort: z.enum(INBOX_SORTS).default('oldest'),
  risk: z.enum(INBOX_RISKS).optional(),
  agent: idSchema.optional(),
  tool: idSchema.optional(),
  category: idSchema.optional(),
  reason: idSchema.optional(),
  within: z.enum(TIME_LEFT).optional(),
});

export type InboxView = z.output<typeof inboxViewSchema>;
