import type { Row } from '@/db/schema';
import type { RunKind } from '@/lib/kernel/eval';
import type { Gate, Receipt, StopReason } from '@/lib/kernel/gates';
import type { ModelUsage } from '@/lib/kernel/model';
import type { Note } from '@/lib/kernel/lab';
import type { Finding, PhraseValues, ProblemId } from '@/lib/kernel/phrase';
import type { ProblemCode } from '@/lib/kernel/problem';
import type { ActionState, SessionKind, StopResolution, Verdict } from '@/lib/kernel/records';
import type { Role } from '@/lib/kernel/roles';
import type { Risk, Source } from '@/lib/kernel/ticket';

/** What the log keeps of a card: enough to recognise it, and none of its text. */
export interface CardSummary {
  tool: string;
  revision: number;
  fingerprint: string;
  scope: string[];
  policyVersion: number;
  ticket?: { key: string; version: number };
  category?: string;
  /** Set where a model wrote the suggestion. */
  model?: string;
  undoes?: string;
  receipts: Receipt[];
}

export interface StateChange {
  from: ActionState;
  revision: number;
  /** What a check saw. */
  why?: Finding;
  /** What the person or the agent said. */
  reason?: string;
  receipts?: Receipt[];
  /** The path in the sandbox that an attempt was for. */
  target?: string;
  /** The digest of the target as it was read back; `null` if nothing was there. */
  targetDigest?: string | null;
  resultDigest?: string;
  durationMs?: number;
}

type LinkKind = Row<'links'>['kind'];

type StateEvents = { [State in Exclude<ActionState, 'pending'> as `action.${State}`]: StateChange };

/** Each kind of event, named for the act, with its data: digests, keys and short summaries, never ticket text or files. */
export interface EventData extends StateEvents {
  'workspace.created': Record<string, never>;
  'policy.applied': { version: number; digest: string; mode: string };
  /** The tools that a connector now offers differently, each with its new digest; `null` if it is gone. */
  'connector.listed': { connector: string; tools: Record<string, string | null> };
  'tool.accepted': { tool: string; digest: string; replaces?: string };
  'skill.installed': { name: string; digest: string };
  'skill.removed': { name: string };
  'case.saved': { name: string; digest: string };
  'case.removed': { name: string; reason?: string };
  /** An admin lets one change break these saved cases. `subject` is the digest of the change and of what it breaks. */
  'cases.accepted': { runId: string; kind: RunKind; subject: string; cases: string[]; count: number; reason: string };
  'rules.saved': { version: number; digest: string };
  'contract.saved': { version: number; digest: string };

  'actor.created': { id: string; name: string; role: Role };
  'actor.role_changed': { id: string; name: string; from: Role; role: Role };
  'actor.removed': { id: string; name: string };
  'actor.signed_in': Record<string, never>;
  'link.created': { id: string; kind: LinkKind; role: Role; expiresAt: string; name?: string };
  'link.used': { id: string; kind: LinkKind };
  'link.revoked': { id: string; kind: LinkKind };
  'password.changed': Record<string, never>;
  'token.created': { id: string; name: string };
  'token.revoked': { id: string; name: string };

  'ticket.saved': {
    key: string;
    version: number;
    digest: string;
    risk?: Risk;
    source?: Source;
    masked?: string[];
    /** The digest of the row that it was imported from. */
    row?: string;
  };
  /** An import changed only the file's other columns. */
  'ticket.row_saved': { key: string; digest: string };
  'samples.removed': { tickets: number };
  'ticket.read': { key: string; version: number; digest: string; durationMs: number };
  'ticket.classified': { rulesVersion: number; durationMs: number } & (
    { category: string; ruleIds: string[] } | { failure: Finding }
  );
  'model.asked': ModelUsage & { model: string; tries: number; durationMs: number } & (
      { category: string } | { failure: Finding }
    );

  'session.opened': { kind: SessionKind; name?: string };
  'session.resumed': { reason: string };
  'session.closed': { reason: string };

  'action.requested': CardSummary & {
    state: ActionState;
    idempotencyKey?: string;
    resultDigest?: string;
    durationMs?: number;
  };
  'action.revised': CardSummary & { from: ActionState };
  'action.decided': { verdict: Verdict; revision: number; fingerprint: string; reason?: string; acknowledged?: Gate[] };
  /** Each of these cards has its own `action.decided`, under the same trace id. */
  'batch.decided': {
    verdict: Verdict;
    count: number;
    refused: number;
    cards: { actionId: string; fingerprint: string }[];
  };

  'stop.opened': {
    id: string;
    reason: StopReason;
    why: Finding;
    tool?: string;
    idempotencyKey?: string;
    receipts?: Receipt[];
  };
  'stop.cleared': { id: string; resolution: StopResolution; reason?: string };

  /** An attempt ended after someone else had settled its action. */
  'result.late': { state: ActionState; targetDigest?: string | null };

  /** The agent has read untrusted content, through this tool. */
  'agent.exposed': { agent: string; tool: string };
  'agent.cleared': { agent: string; reason: string };

  /** An endpoint's address is a secret, so the log knows it by its name. */
  'webhook.added': { id: string; name: string; format: string; topics: string[]; withText: boolean };
  'webhook.rotated': { id: string; name: string; moved: boolean };
  'webhook.tested': { id: string; name: string };
  'webhook.retried': { id: string; name: string; count: number };
  'webhook.removed': { id: string; name: string };

  'halt.set': { agent: string | null; reason: string };
  'halt.lifted': { agent: string | null; reason?: string };

  'file.acknowledged': { path: string; digest: string | null; reason: string };
  'ticket.erased': { key: string; versions: number; reason: string };
  /** The digest of what is left of each erased revision, and of the result if that was erased too. */
  'card.erased': { key: string; digests: Record<string, string>; resultDigest?: string };
  'installation.restored': { backedUpAt: string; events: number };

  'class.created': { id: string; name: string };
  'class.deleted': { id: string; name: string; learners: number };
  /** The note itself, which can hold a person's words, is stored beside the log. */
  'lab.noted': { what: Note['what']; digest: string };

  /** A reviewer's replay also says whose key it is, and what they were shown. */
  'key.replayed': { idempotencyKey: string; owner?: string; effects?: number; targetDigest?: string | null };
  'request.refused': {
    verb: string;
    code: ProblemCode;
    problem: ProblemId;
    values?: PhraseValues;
    receipts?: Receipt[];
  };
}

export type EventType = keyof EventData;

export interface Subject {
  sessionId?: string;
  actionId?: string;
}

export type EventDraft = { [Type in EventType]: { type: Type; data: EventData[Type] } }[EventType] & Subject;

export type LogEvent = EventDraft & {
  seq: number;
  at: string;
  workspace: string;
  /** The actor's name, which is unique in its workspace and never changes. */
  actor: string;
  actorId: string;
  traceId: string;
  prev: string;
  hash: string;
};

/** What the first event's `prev` is. */
export const GENESIS = '0'.repeat(64);
