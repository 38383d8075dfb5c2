import { describeFinding, english, type Finding, type PhraseValues, type ProblemId } from './phrase';
import type { Receipt, StopReason } from './gates';

/** Who can put a problem right: the same call later, the caller with other input, or a person. */
export type Recovery = 'retry' | 'agent' | 'person';

export const PROBLEM_CODES = {
  invalid_json: { status: 400, recovery: 'agent' },
  idempotency_key_missing: { status: 400, recovery: 'agent' },
  unauthenticated: { status: 401, recovery: 'person' },
  forbidden: { status: 403, recovery: 'person' },
  capability_absent: { status: 403, recovery: 'person' },
  refused: { status: 403, recovery: 'agent' },
  not_found: { status: 404, recovery: 'agent' },
  invalid_transition: { status: 409, recovery: 'agent' },
  fingerprint_mismatch: { status: 409, recovery: 'agent' },
  stale: { status: 409, recovery: 'agent' },
  expired: { status: 409, recovery: 'agent' },
  unacknowledged: { status: 409, recovery: 'person' },
  frozen: { status: 409, recovery: 'person' },
  halted: { status: 409, recovery: 'person' },
  in_progress: { status: 409, recovery: 'retry' },
  already_rejected: { status: 409, recovery: 'person' },
  too_large: { status: 413, recovery: 'agent' },
  invalid_input: { status: 422, recovery: 'agent' },
  idempotency_mismatch: { status: 422, recovery: 'agent' },
  secret_in_input: { status: 422, recovery: 'agent' },
  rate_limited: { status: 429, recovery: 'retry' },
  unavailable: { status: 503, recovery: 'retry' },
} as const satisfies Record<string, { status: number; recovery: Recovery }>;

export type ProblemCode = keyof typeof PROBLEM_CODES;

/** `id` names a catalogue entry with a `detail` (what failed, what was seen) and a `next` (what to do). */
export interface Problem {
  code: ProblemCode;
  id: ProblemId;
  values?: PhraseValues;
  /** What a check saw, to be told after the detail. */
  cause?: Finding;
  /** The line of the caller's file that is at fault. */
  line?: number;
  /** That file's name, where the caller gave several. */
  file?: string;
  /** Set where this case differs from the usual one for its code. */
  recovery?: Recovery;
  sessionId?: string;
  actionId?: string;
}

/** Refusals are values: a throw would roll back the transaction that records them. */
export interface Refusal {
  ok: false;
  problem: Problem;
  /** The gates that were passed, then the one that was not. */
  receipts?: Receipt[];
  /** Set when the caller reached for something that it must not have, which a person should hear of. */
  denied?: Finding;
  /** Set by a reading tool whose failure a person has to look at. */
  stop?: { reason: StopReason; why: Finding };
  /** True once the refusal is in the log, so that it is not recorded twice. */
  logged?: true;
}

export type Result<T> = { ok: true; value: T } | Refusal;

export function ok<T>(value: T): { ok: true; value: T } {
  return { ok: true, value };
}

export function refuse(code: ProblemCode, id: ProblemId, values?: PhraseValues): Refusal {
  return { ok: false, problem: { code, id, values } };
}

/** Adds the session, the action or the way to recover, once they are known. */
export function about(refusal: Refusal, more: Pick<Problem, 'sessionId' | 'actionId' | 'recovery' | 'cause'>): Refusal {
  return { ...refusal, problem: { ...refusal.problem, ...more } };
}

/** RFC 9457, with the members that the public contract adds. */
export interface ProblemDocument {
  type: string;
  title: string;
  status: number;
  code: ProblemCode;
  detail: string;
  next: string;
  recovery: Recovery;
  traceId: string;
  field?: string;
  sessionId?: string;
  actionId?: string;
}

export function describeProblem(problem: Problem, traceId: string): ProblemDocument {
  const { code, id, values, cause, sessionId, actionId } = problem;
  return {
    type: `urn:countersign:problem:${code}`,
    title: english(`codes.${code}`),
    status: PROBLEM_CODES[code].status,
    code,
    detail: english(`problems.${id}.detail`, values) + (cause ? ` ${describeFinding(cause)}` : ''),
    next: english(`problems.${id}.next`, values),
    recovery: problem.recovery ?? PROBLEM_CODES[code].recovery,
    traceId,
    field: values?.field?.toString(),
    sessionId,
    actionId,
  };
}
