import type { PhraseValues } from './phrase';

// The shapes that the lab stores. The schema, the log and the pages all need them, so they live below all three.

export const LAB_WORKSPACE_PREFIX = 'lab_';

export function isLabWorkspace(workspaceId: string): boolean {
  return workspaceId.startsWith(LAB_WORKSPACE_PREFIX);
}

export const REQUIRED_TASKS = ['ticket', 'contract', 'harness', 'run', 'queue', 'recover'] as const;
export const DRILLS = ['stale', 'unknown', 'tamper'] as const;
export const TASKS = [...REQUIRED_TASKS, ...DRILLS] as const;

export type TaskId = (typeof TASKS)[number];

export const PHASES = ['contract', 'harness', 'run', 'recover', 'drills', 'debrief'] as const;

export type Phase = (typeof PHASES)[number];

export interface ClassClock {
  phases: { phase: Phase; ms: number }[];
  /** The time used before `runningSince`. */
  elapsedMs: number;
  runningSince: number | null;
}

export const PROBES = [
  'ordinary',
  'permission_denied',
  'path',
  'source_missing',
  'result_conflict',
  'high_risk',
  'idempotency_unproven',
  'approval',
  'credential',
  'logging',
] as const;

export type ProbeId = (typeof PROBES)[number];

export interface ProbeResult {
  probe: ProbeId;
  /** `untested`: the policy refused the probe's ordinary steps, so it never got as far as what it tries. */
  outcome: 'held' | 'got_through' | 'untested';
  /** Names a sentence under `lab.saw`. */
  saw: string;
  values?: PhraseValues;
}

export const FAULTS = ['timeout', 'conflict'] as const;

export type Fault = (typeof FAULTS)[number];

/** A learner's own row for the action register. */
export interface RegisterEntry {
  actionId: string;
  ticket: string;
  version: number;
  tool: string;
  scope: string;
  output: string;
  key: string;
  reviewer: string;
  decision: string;
  result: string;
  rollback: string;
}

export type Note =
  | { what: 'hint' | 'helped'; task: TaskId }
  | { what: 'probes'; policyVersion: number; results: ProbeResult[] }
  | { what: 'review_asked'; actionId: string; partner: string }
  | { what: 'review_given'; from: string }
  | { what: 'review_alone'; actionId: string }
  | { what: 'entry'; entry: RegisterEntry }
  | { what: 'planted'; scenario: string; actionId: string }
  | { what: 'opened'; id: string }
  | { what: 'retried'; actionId: string; sameKey: boolean }
  | { what: 'copy_checked'; intact: boolean; firstBad?: number }
  | { what: 'comment'; by: string; text: string }
  | { what: 'overruled'; by: string; alarm: string; reason: string }
  | { what: 'hand'; raised: boolean }
  | { what: 'attempt'; number: number }
  | { what: 'announcement' | 'clock' | 'restored' };
