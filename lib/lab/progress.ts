import type { Store } from '@/db/store';
import type { Core } from '@/lib/kernel/context';
import { REQUIRED_TASKS, TASKS, type TaskId } from '@/lib/kernel/lab';
import { readHead } from '@/lib/log/read';
import { findAlarms, type Alarm } from './alarms';
import { isDone, type Checked } from './checks/check';
import { checkContract } from './checks/contract';
import { checkStale, checkTamper, checkUnknown } from './checks/drills';
import { checkHarness } from './checks/harness';
import { answersIn, checkQueue, scoreOf, type Score } from './checks/queue';
import { checkRecover } from './checks/recover';
import { checkRun } from './checks/run';
import { checkTicket } from './checks/ticket';
import { gather, type Evidence } from './evidence';
import { notesOf, type StoredNote } from './notes';
import type { Learner } from './seats';

export interface TaskProgress extends Checked {
  done: boolean;
  helped: boolean;
  /** How many of its hints have been shown. */
  hints: number;
  /** It was finished in an earlier attempt, whose workspace holds the evidence. */
  kept?: true;
}

export interface Progress {
  seq: number;
  tasks: Record<TaskId, TaskProgress>;
  /** The first required task that is not done. */
  current?: TaskId;
  score: Score;
  alarms: Alarm[];
  comments: StoredNote<'comment'>[];
  /** When the learner last did anything, or joined. */
  activeAt: number;
}

const CHECKS: Record<TaskId, (evidence: Evidence) => Checked> = {
  ticket: checkTicket,
  contract: checkContract,
  harness: checkHarness,
  run: checkRun,
  queue: checkQueue,
  recover: checkRecover,
  stale: checkStale,
  unknown: checkUnknown,
  tamper: checkTamper,
};

const MAX_REMEMBERED = 2_000;

/** Only a copy of what the log gives, and good only while the log's head stays where it was. */
const remembered = new WeakMap<Store, Map<string, Progress>>();

export function assess(evidence: Evidence): Progress {
  const { notes, events, learner } = evidence;
  const entries = TASKS.map((task): [TaskId, TaskProgress] => {
    const checked = CHECKS[task](evidence);
    const count = (what: 'hint' | 'helped'): number => notesOf(notes, what).filter((note) => note.task === task).length;
    return [task, { ...checked, done: isDone(checked), helped: count('helped') > 0, hints: count('hint') }];
  });
  const last = events.findLast(evidence.isLearners);
  return {
    seq: events.length,
    tasks: Object.fromEntries(entries) as Progress['tasks'],
    score: scoreOf(answersIn(evidence)),
    alarms: findAlarms(evidence),
    comments: notesOf(notes, 'comment'),
    activeAt: last ? Date.parse(last.at) : learner.attempt.createdAt,
  };
}

async function progressIn(core: Core, learner: Learner, workspaceId: string): Promise<Progress> {
  const cache = remembered.getOrInsertComputed(core.store, () => new Map());
  const known = cache.get(workspaceId);
  if (known?.seq === (await readHead(core.store.reader, workspaceId)).seq) return known;
  const progress = assess(await gather(core, learner, workspaceId));
  if (cache.size >= MAX_REMEMBERED) cache.clear();
  cache.set(workspaceId, progress);
  return progress;
}

/** Where a learner stands. `afresh` reads the files again too, which can change without an event. */
export async function readProgress(
  core: Core,
  learner: Learner,
  { afresh = false }: { afresh?: boolean } = {},
): Promise<Progress> {
  const { workspaceId, kept } = learner.attempt;
  if (afresh) remembered.get(core.store)?.delete(workspaceId);
  const own = await progressIn(core, learner, workspaceId);
  const progress = { ...own, tasks: { ...own.tasks } };
  for (const task of TASKS) {
    const earlier = kept[task] === undefined ? undefined : await progressIn(core, learner, kept[task]);
    if (!earlier) continue;
    progress.tasks[task] = { ...earlier.tasks[task], kept: true, moves: [] };
    if (task === 'queue') progress.score = earlier.score;
  }
  return { ...progress, current: REQUIRED_TASKS.find((task) => !progress.tasks[task].done) };
}

export function standingAlarms({ alarms }: Pick<Progress, 'alarms'>): Alarm[] {
  return alarms.filter(({ overruled }) => !overruled);
}

/** The evidence for a task, which for a kept one is in an earlier attempt's workspace. */
export function evidenceFor(core: Core, learner: Learner, task: TaskId): Promise<Evidence> {
  return gather(core, learner, learner.attempt.kept[task]);
}
