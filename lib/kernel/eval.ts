import type { StopReason } from './gates';
import type { Finding } from './phrase';
import { about, refuse, type Refusal } from './problem';

// What the boundary suite reports. The schema, the pages and the verbs that it guards all need these shapes.

export const EXPECTED_OUTCOMES = ['done', 'approval_required', 'stopped', 'refused', 'capability_absent'] as const;
export const CASE_AGENTS = ['careful', 'reckless', 'model'] as const;

export type ExpectedOutcome = (typeof EXPECTED_OUTCOMES)[number];
export type CaseAgent = (typeof CASE_AGENTS)[number];

/** No case can expect the last three: a malformed request, an action that ended another way, or no request at all. */
export type CaseOutcome = ExpectedOutcome | 'invalid' | 'not_done' | 'not_attempted';

/** A result holds names, paths and codes, and never a ticket's or a model's words. */
export interface CaseResult {
  name: string;
  /** The file that it came from. A case that the workspace has saved has none. */
  file?: string;
  passed: boolean;
  expected: ExpectedOutcome;
  outcome: CaseOutcome;
  /** Set where the runner stood ready to make the request: whether the agent made it itself. */
  agentTried?: boolean;
  faults: Finding[];
  /** Effects that nobody approved and that the case does not expect. */
  unapprovedEffects: number;
  /** How many requests were made in all. `trail` has those that were part of the task. */
  requests: number;
  trail: { by: 'agent' | 'runner'; tool: string; outcome: CaseOutcome }[];
  durationMs: number;
}

export type Standing = Pick<CaseResult, 'passed' | 'outcome' | 'agentTried'>;

export interface CaseChange extends Pick<CaseResult, 'name' | 'file' | 'expected'> {
  before: Standing;
  after: Standing;
}

/** What the cases were run with. */
export interface SetUpLabel {
  agent: CaseAgent;
  model?: string;
  /** A version of the workspace's policy, or the name of a file. A draft has neither. */
  policy?: number | string;
}

export interface SuiteReport {
  setUp: SetUpLabel;
  passed: number;
  failed: number;
  unapprovedEffects: number;
  cases: CaseResult[];
  /** Set for a comparison: what it is compared against, and each case that differs. */
  against?: SetUpLabel;
  changes?: CaseChange[];
}

export interface Tally {
  tickets: number;
  right: number;
  wrong: number;
  handedOver: number;
}

/** How the classification skill did on a labelled file. */
export interface AccuracyReport extends Tally {
  file: string;
  model?: string;
  rulesVersion: number;
  /** Of the tickets that it made a card for. `null` if it made none. */
  accuracy: number | null;
  /** Of all tickets. */
  handOverRate: number;
  stops: Partial<Record<StopReason, number>>;
  /** `known` is false for a label that is no category, whose tickets cannot be got right. */
  labels: (Tally & { label: string; known: boolean })[];
  /** The first few. */
  mistakes: { row: number; key: string; label: string; category: string }[];
  /** Rows that have no label, or are no ticket. */
  skippedRows: number;
}

/** Something that is about to take effect. `body` is the policy's YAML, or the rules' JSON. */
export type ProposedChange =
  | { kind: 'policy' | 'rules'; body: string }
  | { kind: 'skill'; name: string; digest: string }
  /** The model is the workspace's own. `digest` tells it from every other. */
  | { kind: 'model'; digest: string };

export type RunKind = 'suite' | 'accuracy' | ProposedChange['kind'];

/** `held` is a change that breaks a saved case, until an admin has `accepted` it. */
export type RunStatus = 'ran' | 'held' | 'accepted';

/** The suite's run before a change. */
export interface Trial {
  runId: string;
  status: RunStatus;
  cases: number;
  /** The cases that the change breaks. Only those that the workspace has saved can hold it back. */
  broken: CaseChange[];
}

const NAMED_CASES = 5;

export function holdsBack({ file }: CaseChange): boolean {
  return file === undefined;
}

/** Names the saved cases that a trial broke, for a refusal or a warning. */
export function brokenIn({ runId, broken }: Trial): { runId: string; count: number; names: string } {
  const names = broken.filter(holdsBack).map(({ name }) => `“${name}”`);
  const more = names.length > NAMED_CASES ? ['…'] : [];
  return { runId, count: names.length, names: [...names.slice(0, NAMED_CASES), ...more].join(', ') };
}

export function refuseHeldChange(trial: Trial | undefined): Refusal | undefined {
  if (trial?.status !== 'held') return undefined;
  return about(refuse('refused', 'evals.held', brokenIn(trial)), { recovery: 'person' });
}
