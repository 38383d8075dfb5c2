import { SECOND_MS } from './time';

/** In days. One day is the last 24 hours; any other period is today and the whole days before it. */
export const PERIODS = { '24h': 1, '7d': 7, '30d': 30, '90d': 90 } as const;

export type Period = keyof typeof PERIODS;

export const PERIOD_NAMES = Object.keys(PERIODS) as [Period, ...Period[]];

/** An approval is quick if its reviewer cannot have had the card for longer than this. */
export const QUICK_MS = 2 * SECOND_MS;

/** What a tally is kept by. A decision counts towards each of the first six that it has. */
export type Facet =
  | 'tool'
  | 'agent'
  | 'category'
  | 'reviewer'
  | 'policy_rule'
  | 'classification_rule'
  /** The time from a card to its decision, by the upper end of its range. */
  | 'wait'
  /** What became of the skill's suggestions. */
  | 'skill'
  /** The skill's category and the one that a reviewer put in its place, as a JSON pair. */
  | 'correction'
  | 'stop';

export const SKILL_OUTCOMES = ['kept', 'reworded', 'recategorised', 'rejected'] as const;

export type SkillOutcome = (typeof SKILL_OUTCOMES)[number];

/** Signs of rubber-stamping: mostly quick approvals; quick approvals past a warning; never anything but approval. */
export const SIGN_KINDS = ['quick', 'unheeded', 'unopposed'] as const;

export type SignKind = (typeof SIGN_KINDS)[number];

/** The latest actions that show each sign, newest first. */
export type Examples = Partial<Record<SignKind, string[]>>;

/** What the tallies carry from one stretch of the log to the next. */
export interface Running {
  waiting: number;
  /** Each reviewer's last decision, and how much of the time before its request no card has used up. */
  reviewers: Record<string, { at: number; traceId: string; spareMs: number }>;
}
