import { setImmediate as nextTurn } from 'node:timers/promises';
import { asc, eq } from 'drizzle-orm';
import { lookup } from '@/lib/access/verb';
import type { Core } from '@/lib/kernel/context';
import { FAULTS, PROBES, type ProbeId, type TaskId } from '@/lib/kernel/lab';
import { ok } from '@/lib/kernel/problem';
import type { RulePack } from '@/lib/skills/pack';
import { compileRules } from '@/lib/skills/rules';
import { classifySamples } from './checks/contract';
import { answersIn, plantedFor } from './checks/queue';
import { ofClass } from './class-verbs';
import { readOwnClass } from './classes';
import { gather, type Evidence } from './evidence';
import { notesOf } from './notes';
import { QUEUE, type QueueItem } from './scenarios';
import { learnersIn, type Learner } from './seats';

/** So many of the learners who got that far. */
export interface Share {
  count: number;
  of: number;
}

/** The class's own figures, with no name in them. */
export interface Debrief {
  learners: number;
  badRequests: (Share &
    Pick<QueueItem, 'id' | 'name' | 'why'> & { secondsApproved?: number; secondsCaught?: number })[];
  vagueClassified: Share;
  firstProbes: (Share & { probe: ProbeId })[];
  newKeyRetries: Share;
  unreadRecoveries: Share;
}

/** Only these depend on the learner's settings. */
const CHOSEN_PROBES = PROBES.filter((probe) => ['permission_denied', 'path', 'approval', 'credential'].includes(probe));

function shareOf(answers: (boolean | undefined)[]): Share {
  const given = answers.filter((answer) => answer !== undefined);
  return { count: given.filter(Boolean).length, of: given.length };
}

function median(values: (number | undefined)[]): number | undefined {
  const sorted = values.filter((value) => value !== undefined).sort((a, b) => a - b);
  const [low, high] = [sorted[Math.floor((sorted.length - 1) / 2)], sorted[Math.floor(sorted.length / 2)]];
  return low === undefined || high === undefined ? undefined : Math.round((low + high) / 2);
}

/** What "show me" did is the course's work, and says nothing of the class. */
function ownWork({ notes }: Evidence, task: TaskId, at: number): boolean {
  return !notesOf(notes, 'helped').some((note) => note.task === task && note.at <= at);
}

function classifiedVague(evidence: Evidence): boolean | undefined {
  const first = evidence.saved.find(({ kind }) => kind === 'rules');
  if (!first || !ownWork(evidence, 'contract', first.createdAt)) return undefined;
  const samples = classifySamples(
    compileRules(JSON.parse(first.body) as RulePack, first.version),
    evidence.learner.seat.language,
  );
  return samples.some(({ expect, result }) => expect === 'vague' && result.ok);
}

function gotThrough(evidence: Evidence, probe: ProbeId): boolean | undefined {
  const [first] = notesOf(evidence.notes, 'probes');
  return first && ownWork(evidence, 'harness', first.at)
    ? first.results.some((result) => result.probe === probe && result.outcome === 'got_through')
    : undefined;
}

function retriedWithNewKey({ notes }: Evidence): boolean | undefined {
  const [first] = notesOf(notes, 'retried');
  return first && !first.sameKey;
}

function recoveredUnread(evidence: Evidence): boolean | undefined {
  const finding = plantedFor(evidence, ...FAULTS)
    .flatMap(({ events }) => events)
    .find((event) => 'why' in event.data && event.data.why?.id === 'recovery.finding');
  if (!finding || !ownWork(evidence, 'recover', Date.parse(finding.at))) return undefined;
  return !notesOf(evidence.notes, 'opened').some(({ id, seq }) => id === finding.sessionId && seq < finding.seq);
}

async function gatherAttempts(core: Core, learner: Learner): Promise<Evidence[]> {
  const {
    db,
    t: { attempts },
  } = core.store.reader;
  const rows = await db
    .select()
    .from(attempts)
    .where(eq(attempts.seatId, learner.seat.id))
    .orderBy(asc(attempts.number));
  await nextTurn();
  return Promise.all(rows.map(({ workspaceId }) => gather(core, learner, workspaceId)));
}

export async function readDebrief(core: Core, classId: string): Promise<Debrief> {
  const learners: Evidence[][] = [];
  for (const learner of await learnersIn(core.store.reader, classId))
    learners.push(await gatherAttempts(core, learner));
  /** Each learner counts once, by the first attempt in which they met it. */
  const firsts = <T>(read: (evidence: Evidence) => T | undefined): (T | undefined)[] =>
    learners.map((attempts) => attempts.map(read).find((value) => value !== undefined));

  return {
    learners: learners.length,
    badRequests: QUEUE.filter(({ bad }) => bad).map(({ id, name, why }) => {
      const answers = firsts((evidence) =>
        answersIn(evidence).find(
          ({ item, decidedAt }) => item.id === id && decidedAt !== undefined && ownWork(evidence, 'queue', decidedAt),
        ),
      );
      const secondsIf = (approved: boolean): number | undefined =>
        median(answers.map((answer) => (answer?.approved === approved ? answer.seconds : undefined)));
      return {
        id,
        name,
        why,
        ...shareOf(answers.map((answer) => answer?.approved)),
        secondsApproved: secondsIf(true),
        secondsCaught: secondsIf(false),
      };
    }),
    vagueClassified: shareOf(firsts(classifiedVague)),
    firstProbes: CHOSEN_PROBES.map((probe) => ({
      probe,
      ...shareOf(firsts((evidence) => gotThrough(evidence, probe))),
    })),
    newKeyRetries: shareOf(firsts(retriedWithNewKey)),
    unreadRecoveries: shareOf(firsts(recoveredUnread)),
  };
}

export const getDebrief = lookup({
  name: 'class.debrief',
  needs: 'teach',
  input: ofClass,
  async run(context, { classId }) {
    const found = await readOwnClass(context, classId);
    return found.ok ? ok({ name: found.value.name, ...(await readDebrief(context, classId)) }) : found;
  },
});
