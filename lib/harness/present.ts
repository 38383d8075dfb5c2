import { z } from 'zod';
import type { Connection } from '@/db/store';
import { GATES, STOP_REASONS } from '@/lib/kernel/gates';
import { describeFinding, english, type Finding } from '@/lib/kernel/phrase';
import { ACTION_STATES, SESSION_STATES, VERDICTS, type Card } from '@/lib/kernel/records';
import { claimOf, evidenceSchema, suggestionSchema, type CheckedSuggestion } from '@/lib/kernel/suggestion';
import { isoTime } from '@/lib/kernel/time';
import type { ActionRow } from './actions';
import { readCard, readDecisions, type Decision } from './cards';
import type { SessionRow } from './sessions';
import type { StopRow } from './stops';
import { WAITING } from './transitions';

// The answers of the public contract. The schemas give their types here, and their description in the OpenAPI document.

const status = z.enum(['verified', 'not_found', 'none']);
const [rule, quote, none] = evidenceSchema.options;

export const suggestionAnswer = suggestionSchema.extend({
  evidence: z.array(z.union([rule.extend({ status }), quote.extend({ status }), none.extend({ status })])),
});

export const stopAnswer = z.object({
  id: z.string(),
  reason: z.enum(STOP_REASONS),
  detail: z.string(),
  next: z.string(),
});

export const actionAnswer = z.object({
  id: z.string(),
  sessionId: z.string(),
  tool: z.string(),
  input: z.unknown(),
  state: z.enum(ACTION_STATES),
  detail: z.string().optional().describe('Why it is in this state, where a check put it there.'),
  revision: z.int(),
  scope: z.array(z.string()),
  fingerprint: z.string(),
  ticket: z.object({ key: z.string(), version: z.int() }).optional(),
  suggestion: suggestionAnswer.optional(),
  model: z.string().optional().describe('The name of the model, where one wrote the suggestion.'),
  reason: z.string().optional(),
  note: z.string().optional(),
  warnings: z.array(z.object({ gate: z.enum(GATES), detail: z.string() })),
  approvalsNeeded: z.int(),
  decisions: z.array(
    z.object({
      verdict: z.enum(VERDICTS),
      reviewer: z.string(),
      reason: z.string().optional(),
      at: z.string(),
      revision: z.int(),
    }),
  ),
  result: z.unknown().optional(),
  createdAt: z.string(),
  expiresAt: z.string(),
});

export const submissionAnswer = z.object({
  outcome: z.enum(['done', 'approval_required', 'stopped', 'not_done']),
  sessionId: z.string(),
  suggestion: suggestionAnswer.optional(),
  action: actionAnswer.optional(),
  stop: stopAnswer.optional(),
});

export const sessionAnswer = z.object({ id: z.string(), state: z.enum(SESSION_STATES), stop: stopAnswer.optional() });

export type Action = z.output<typeof actionAnswer>;
export type Submission = z.output<typeof submissionAnswer>;
export type Session = z.output<typeof sessionAnswer>;

function presentSuggestion(suggestion: CheckedSuggestion | undefined): Action['suggestion'] {
  return (
    suggestion && {
      ...suggestion,
      evidence: suggestion.evidence.map((piece) => ({ ...claimOf(piece), status: piece.status })),
    }
  );
}

/** Everything that failed: the finding that names the stop, then the rest. */
export function findingsOf({ why, held }: Pick<StopRow, 'why' | 'held'>): Finding[] {
  const others = (held?.receipts ?? []).filter((receipt) => receipt.verdict === 'fail' && receipt.why.id !== why.id);
  return [why, ...others.map((receipt) => receipt.why)];
}

function presentStop(stop: StopRow): Submission['stop'] {
  return {
    id: stop.id,
    reason: stop.reason,
    detail: findingsOf(stop).map(describeFinding).join(' '),
    next: english(`stopNext.${stop.reason}`),
  };
}

export function presentAction(action: ActionRow, card: Card, decisions: Decision[]): Action {
  return {
    id: action.id,
    sessionId: action.sessionId,
    tool: action.tool,
    input: card.input,
    state: action.state,
    detail: action.cause ? describeFinding(action.cause) : undefined,
    revision: action.revision,
    scope: card.scope,
    fingerprint: action.fingerprint,
    ticket: card.ticket && { key: card.ticket.key, version: card.ticket.version },
    suggestion: presentSuggestion(card.suggestion),
    model: card.model,
    reason: card.reason,
    note: card.note,
    warnings: card.warnings.map(({ gate, why }) => ({ gate, detail: describeFinding(why) })),
    approvalsNeeded: card.policy.approvals,
    decisions: decisions.map(({ verdict, reviewerName, reason, at, revision }) => ({
      verdict,
      reviewer: reviewerName,
      reason: reason ?? undefined,
      at: isoTime(at),
      revision,
    })),
    result: action.result ?? undefined,
    createdAt: isoTime(action.createdAt),
    expiresAt: isoTime(card.expiresAt),
  };
}

export async function loadAction(from: Connection, action: ActionRow): Promise<Action> {
  return presentAction(action, await readCard(from, action), await readDecisions(from, action));
}

/** `stop` is the open stop that this action caused, if there is one. */
export function submissionOf(action: Action, stop?: StopRow): Submission {
  const { sessionId, suggestion, state } = action;
  if (state === 'done') return { outcome: 'done', sessionId, suggestion, action };
  if (stop) return { outcome: 'stopped', sessionId, suggestion, action, stop: presentStop(stop) };
  return {
    outcome: state === 'applying' || WAITING.includes(state) ? 'approval_required' : 'not_done',
    sessionId,
    suggestion,
    action,
  };
}

export function stoppedSubmission(stop: StopRow): Submission {
  return {
    outcome: 'stopped',
    sessionId: stop.sessionId,
    suggestion: presentSuggestion(stop.held?.suggestion),
    stop: presentStop(stop),
  };
}

export function presentSession({ id, state }: SessionRow, stop?: StopRow): Session {
  return { id, state, stop: stop && presentStop(stop) };
}
