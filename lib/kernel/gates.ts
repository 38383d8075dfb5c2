import type { Finding, FindingId, PhraseValues } from './phrase';

/** Nobody can waive these. */
export const HARD_GATES = [
  'permission',
  'input',
  'secrets',
  'sandbox',
  'idempotency',
  'approval',
  'recheck',
  'read_back',
] as const;

/** These stop the chain. If a person releases the stop, they become warnings on the card. */
export const STOPPING_GATES = ['source', 'evidence', 'conflict', 'risk'] as const;

/** These add a warning that an approval must acknowledge. */
export const ADVISORY_GATES = [
  'repeat',
  'earlier_rejection',
  'after_refusal',
  'risk_lowered',
  'skill_disagrees',
  'skill_scripts',
  'skill_binaries',
  'skill_tools',
  'boundary_suite',
  'hidden_characters',
  'running_total',
  'untrusted_content',
] as const;

export const GATES = [...HARD_GATES, ...STOPPING_GATES, ...ADVISORY_GATES] as const;

export type Gate = (typeof GATES)[number];
export type StoppingGate = (typeof STOPPING_GATES)[number];

export const STOP_REASONS = [
  'permission_denied',
  'source_missing',
  'result_conflict',
  'high_risk',
  'idempotency_unproven',
  'timeout',
  'model_failed',
] as const;

export type StopReason = (typeof STOP_REASONS)[number];

/** The result of one gate. Its time is that of the log event that carries it. */
export interface Receipt {
  gate: Gate;
  verdict: 'pass' | 'warn' | 'fail';
  why: Finding;
  confidence?: 'high' | 'medium' | 'low';
}

function receipt(verdict: Receipt['verdict']): (gate: Gate, id: FindingId, values?: PhraseValues) => Receipt {
  return (gate, id, values) => ({ gate, verdict, why: values ? { id, values } : { id } });
}

export const passed = receipt('pass');
export const warned = receipt('warn');
export const failed = receipt('fail');

export function isStopping(gate: Gate): gate is StoppingGate {
  return (STOPPING_GATES as readonly Gate[]).includes(gate);
}
