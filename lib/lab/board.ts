import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { count, eq, sql, sum } from 'drizzle-orm';
import { z } from 'zod';
import { param, preparedOne } from '@/db/query';
import { lookup } from '@/lib/access/verb';
import type { Core } from '@/lib/kernel/context';
import { DRILLS, REQUIRED_TASKS, type TaskId } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import { MINUTE_MS } from '@/lib/kernel/time';
import type { Check } from './checks/check';
import type { Score } from './checks/queue';
import { ofClass } from './class-verbs';
import { findClass, readOwnClass } from './classes';
import { readClock } from './clock';
import { trustCode } from './guesses';
import { readProgress, standingAlarms, type Progress } from './progress';
import { isPresent, learnersIn, type Class, type Learner } from './seats';
import { outcomeOf, type Outcome } from './verdict';

export type Cell = 'done' | 'helped' | 'stuck' | 'working' | 'untouched';

export interface BoardRow {
  seatId: string;
  number: number;
  name: string;
  attempt: number;
  cells: Cell[];
  drills: number;
  score: Score;
  outcome: Outcome;
  handRaised: boolean;
  present: boolean;
  /** Why the trainer should go over. */
  needs?: 'hand' | 'alarm' | 'failing' | 'idle';
  /** The check that the learner is on. */
  last?: { task: TaskId; check: Check };
  /** For how long they have needed the trainer. */
  minutes: number;
}

export interface Board {
  group: Class;
  now: number;
  stamp: string;
  rows: BoardRow[];
}

/** For the projector: how many have finished each required task, and no name. */
export interface Wall extends Omit<Board, 'rows'> {
  learners: number;
  finished: number[];
}

const FAILING_FOR_MS = 3 * MINUTE_MS;
const IDLE_FOR_MS = 6 * MINUTE_MS;
const LOOK_EVERY_MS = 100;
/** Being stuck or absent comes with time and no event, so the board is read this often regardless. */
const WAIT_LIMIT_MS = 15_000;
const URGENCY = ['hand', 'alarm', 'failing', 'idle', undefined];

const selectHeads = preparedOne((db, { seats, events }) =>
  db
    .select({
      seats: count(),
      heads: sum(sql`(select max(${events.seq}) from ${events} where ${events}.workspace_id = ${seats}.workspace_id)`),
    })
    .from(seats)
    .where(eq(seats.classId, param('classId'))),
);

/** Changes whenever the class does, or any of its learners' logs. */
async function stampOf({ store: { reader } }: Core, classId: string): Promise<string> {
  const { seats, heads } = (await selectHeads(reader, { classId })) ?? {};
  return [(await findClass(reader, classId))?.updatedAt, seats, heads].join('-');
}

function needOf(
  { seat, group }: Learner,
  progress: Progress,
  failing: boolean,
  now: number,
): { needs: BoardRow['needs']; since: number } | undefined {
  const { current, tasks, activeAt } = progress;
  if (seat.handRaisedAt !== null) return { needs: 'hand', since: seat.handRaisedAt };
  if (standingAlarms(progress).length > 0) return { needs: 'alarm', since: activeAt };
  if (!current) return undefined;
  const triedAt = tasks[current].triedAt ?? activeAt;
  if (failing && now - triedAt >= FAILING_FOR_MS) return { needs: 'failing', since: triedAt };
  // Nobody is idle while the trainer has the clock stopped.
  const since = Math.max(activeAt, group.clock.runningSince ?? now);
  return readClock(group.clock, now).state === 'running' && now - since >= IDLE_FOR_MS
    ? { needs: 'idle', since }
    : undefined;
}

function rowOf(learner: Learner, progress: Progress, now: number): BoardRow {
  const { seat, attempt } = learner;
  const { tasks, current, score } = progress;
  const checks = current ? tasks[current].checks : [];
  const check = checks.find(({ status }) => status === 'fail') ?? checks.find(({ status }) => status === 'todo');
  const need = needOf(learner, progress, check?.status === 'fail', now);
  const cellOf = (task: TaskId): Cell => {
    if (tasks[task].done) return tasks[task].helped ? 'helped' : 'done';
    return task !== current ? 'untouched' : need ? 'stuck' : 'working';
  };
  return {
    seatId: seat.id,
    number: seat.number,
    name: seat.name,
    attempt: attempt.number,
    cells: REQUIRED_TASKS.map(cellOf),
    drills: DRILLS.filter((drill) => tasks[drill].done).length,
    score,
    outcome: outcomeOf(progress),
    handRaised: seat.handRaisedAt !== null,
    present: isPresent(learner, now),
    needs: need?.needs,
    last: current && check && { task: current, check },
    minutes: Math.floor((now - (need?.since ?? now)) / MINUTE_MS),
  };
}

/** Whoever needs the trainer comes first, and the longest wait first among them. The rest keep their seats' order. */
export const getBoard = lookup({
  name: 'class.board',
  needs: 'teach',
  input: ofClass.extend({ address: z.string().optional() }),
  async run(context, { classId, address }) {
    const found = await readOwnClass(context, classId);
    if (!found.ok) return found;
    const group = found.value;
    // The room may share the trainer's address, and must get in however many wrong codes have come from it.
    if (address !== undefined && group.code) await trustCode(context, address, group.code);
    const stamp = await stampOf(context, classId);
    const now = context.now();
    const rows: BoardRow[] = [];
    let turnAt = performance.now();
    for (const learner of await learnersIn(context.store.reader, classId)) {
      rows.push(rowOf(learner, await readProgress(context, learner), now));
      // After a restart every learner is assessed anew, and their own requests should not wait for that.
      if (performance.now() - turnAt > LOOK_EVERY_MS) turnAt = await nextTurn().then(() => performance.now());
    }
    rows.sort(
      (a, b) => URGENCY.indexOf(a.needs) - URGENCY.indexOf(b.needs) || b.minutes - a.minutes || a.number - b.number,
    );
    const board: Board = { group, now, stamp, rows };
    return ok(board);
  },
});

export const getWall = lookup({
  name: 'class.wall',
  needs: 'teach',
  input: getBoard.input,
  async run(context, input) {
    const board = await getBoard(context, input);
    if (!board.ok) return board;
    const { rows, ...rest } = board.value;
    const finished = REQUIRED_TASKS.map(
      (_, index) => rows.filter(({ cells }) => cells[index] === 'done' || cells[index] === 'helped').length,
    );
    const wall: Wall = { ...rest, learners: rows.length, finished };
    return ok(wall);
  },
});

/** Waits until the board would differ from the one with this stamp. */
export const awaitBoard = lookup({
  name: 'class.await',
  needs: 'teach',
  input: ofClass.extend({ after: z.string() }),
  async run(context, { classId, after }) {
    const found = await readOwnClass(context, classId);
    if (!found.ok) return found;
    const deadline = performance.now() + WAIT_LIMIT_MS;
    while ((await stampOf(context, classId)) === after && performance.now() < deadline && !context.signal?.aborted)
      await sleep(LOOK_EVERY_MS);
    return ok(undefined);
  },
});
