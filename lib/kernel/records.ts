import type { Gate, Receipt } from './gates';
import type { Finding } from './phrase';
import type { CheckedSuggestion } from './suggestion';
import type { Risk } from './ticket';
import type { Json, Plan } from './tool';

// The shapes that the harness stores. The schema, the log and the pages all need them, so they live below all three.

export const ACTION_STATES = [
  'pending',
  'needs_info',
  'applying',
  'done',
  'failed',
  'unknown',
  'rejected',
  'expired',
  'stale',
  'withdrawn',
  'taken_over',
  'rolled_back',
] as const;
export const SESSION_STATES = ['active', 'frozen', 'closed'] as const;
export const VERDICTS = ['approve', 'reject', 'request_info'] as const;

export type ActionState = (typeof ACTION_STATES)[number];
export type SessionState = (typeof SESSION_STATES)[number];
export type Verdict = (typeof VERDICTS)[number];

/** A run of the built-in agent, an outside agent's suggestion, a stretch of tool calls, a person's rollback, or their request about a skill. */
export type SessionKind = 'run' | 'suggestion' | 'tools' | 'rollback' | 'skill';

export interface PinnedTicket {
  key: string;
  version: number;
  digest: string;
  risk: Risk | null;
}

export interface Warning {
  gate: Gate;
  why: Finding;
}

/** What one revision fixes. It is stored in RFC 8785 form and never changed; its digest is the fingerprint. */
export interface Card extends Plan {
  actionId: string;
  revision: number;
  tool: string;
  toolDigest: string;
  input: Json;
  /** The caller's stated reason. */
  reason?: string;
  /** What the author of this revision said about it. */
  note?: string;
  ticket?: PinnedTicket;
  suggestion?: CheckedSuggestion;
  /** Who wrote the suggestion: the classification rules, the skill's model, an outside agent, or a person. */
  suggestedBy?: 'skill' | 'model' | 'agent' | 'person';
  /** The model's name, where a model wrote it. */
  model?: string;
  /** The action that this one rolls back. */
  undoes?: string;
  warnings: Warning[];
  /** `rule` is the policy rule that asked for a person, by its reason or else its condition. */
  policy: { version: number; digest: string; approvals: number; rule?: string };
  expiresAt: number;
  /** Its text has been erased, so it can be read about but never applied. */
  erased?: true;
}

/** What a stop holds back, so that a person can see it and release it. */
export interface HeldRequest extends Pick<
  Card,
  'tool' | 'reason' | 'ticket' | 'suggestion' | 'suggestedBy' | 'model' | 'undoes'
> {
  input?: Json;
  /** Names the request as its caller made it. */
  requestDigest: string;
  idempotencyKey?: string;
  receipts: Receipt[];
}

export type StopResolution = 'released' | 'resumed' | 'closed' | 'settled' | 'renewed';

export interface Halt {
  /** `null` halts every agent. */
  agent: { id: string; name: string } | null;
  reason: string;
  by: string;
  at: number;
}
