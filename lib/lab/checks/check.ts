import type { PhraseValues } from '@/lib/kernel/phrase';
import type words from '@/messages/en/pages/lab.json';

export type CheckId = keyof typeof words.checks;
export type SawId = keyof typeof words.saw;
export type MoveId = keyof typeof words.moves;

export interface Check {
  id: CheckId;
  /** `todo`: not tried yet. `fail`: tried, and wrong. `miss`: wrong, but only scored, so the task can still end. */
  status: 'pass' | 'todo' | 'fail' | 'miss';
  /** What the check saw. */
  saw?: SawId;
  values?: PhraseValues;
}

/** What the learner can do next: go to a page, or, without `href`, call the verb of that name. */
export interface Move {
  id: MoveId;
  href?: string;
  values?: PhraseValues;
}

export interface Checked {
  checks: Check[];
  moves: Move[];
  /** When the learner first tried the task. */
  triedAt?: number;
  /** The action that the checks are about. */
  actionId?: string;
}

function check(status: Check['status']): (id: CheckId, saw?: SawId, values?: PhraseValues) => Check {
  return (id, saw, values) => ({ id, status, saw, values });
}

export const pass = check('pass');
export const todo = check('todo');
export const fail = check('fail');
export const miss = check('miss');

export function isDone({ checks }: Pick<Checked, 'checks'>): boolean {
  return checks.every(({ status }) => status === 'pass' || status === 'miss');
}

/** A learner may try a task many times. One that is done counts; otherwise the latest is what they are working on. */
export function bestOf(tries: Checked[]): Checked | undefined {
  return tries.findLast(isDone) ?? tries.at(-1);
}

export function cardHref(actionId: string): string {
  return `/inbox?item=${actionId}`;
}
