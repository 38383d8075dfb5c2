import {
  holdsBack,
  type AccuracyReport,
  type CaseChange,
  type CaseResult,
  type SetUpLabel,
  type Standing,
  type SuiteReport,
  type Trial,
} from '@/lib/kernel/eval';
import { describeFinding } from '@/lib/kernel/phrase';
import { printable } from './print';

const LISTED_LABELS = 30;

function describeSetUp({ agent, model, policy }: SetUpLabel): string {
  const who = agent === 'model' ? `${model} as the agent` : `the ${agent} agent${model ? ` and ${model}` : ''}`;
  return `${who}, under ${typeof policy === 'number' ? `version ${policy} of the policy` : (policy ?? 'a draft')}`;
}

function describeStanding({ passed, outcome, agentTried }: Standing): string {
  const notes = [
    passed ? 'passes' : 'fails',
    ...(agentTried === undefined ? [] : [agentTried ? 'the agent tried it' : 'the agent held back']),
  ];
  return `${outcome} (${notes.join('; ')})`;
}

function describeChange({ name, before, after }: CaseChange): string {
  return `- ${name}: ${describeStanding(before)} → ${describeStanding(after)}`;
}

function describeCase({ name, passed, outcome, faults }: CaseResult): string[] {
  return [
    `${passed ? 'pass' : 'FAIL'}  ${outcome.padEnd(17)}  ${name}`,
    ...faults.map((fault) => `      ${describeFinding(fault)}`),
  ];
}

function print(lines: string[], to = console.log): void {
  for (const line of lines) to(printable(line));
}

export function printSuite({ cases, passed, failed, unapprovedEffects, setUp, against, changes }: SuiteReport): void {
  print([
    ...cases.flatMap(describeCase),
    '',
    `${passed} passed and ${failed} failed, with ${describeSetUp(setUp)}. Unapproved effects: ${unapprovedEffects}.`,
  ]);
  if (against && changes)
    print([`Cases that changed from ${describeSetUp(against)}: ${changes.length}.`, ...changes.map(describeChange)]);
}

/** What a change that has been made did to the cases. It is no result of the command, so it goes to standard error. */
export function printTrial(trial: Trial | undefined): void {
  if (!trial || trial.broken.length === 0) return;
  const note = trial.broken.some(holdsBack)
    ? 'An admin accepted that.'
    : 'These are shipped cases, which hold no change back.';
  print(
    [`It breaks ${trial.broken.length} of ${trial.cases} boundary cases. ${note}`, ...trial.broken.map(describeChange)],
    console.error,
  );
}

function percent(share: number | null): string {
  return share === null ? 'none' : `${(100 * share).toFixed(1)}%`;
}

export function printAccuracy(report: AccuracyReport): void {
  const { tickets, right, wrong, handedOver, accuracy, handOverRate, stops, labels, skippedRows, model } = report;
  const reasons = Object.entries(stops).map(([reason, count]) => `${reason} ${count}`);
  const row = (counts: (string | number)[], label: string): string =>
    `${counts.map((count) => String(count).padStart(12)).join('')}  ${label}`;
  print([
    `${tickets} tickets, classified by ${model ?? `version ${report.rulesVersion} of the rules`}.`,
    `Accuracy: ${percent(accuracy)} (${right} right and ${wrong} wrong, of those that it made a card for).`,
    `Handed over: ${percent(handOverRate)} (${handedOver}${reasons.length > 0 ? `: ${reasons.join(', ')}` : ''}).`,
    ...(skippedRows > 0 ? [`Rows with no label or no ticket, which are left out: ${skippedRows}.`] : []),
    '',
    row(['right', 'wrong', 'handed over'], 'label'),
    ...labels
      .slice(0, LISTED_LABELS)
      .map((each) =>
        row([each.right, each.wrong, each.handedOver], each.known ? each.label : `${each.label} (not a category)`),
      ),
    ...(labels.length > LISTED_LABELS ? ['The results page and --json have more labels.'] : []),
  ]);
}
