import type { Evidence, Traced } from '../evidence';
import { notesOf } from '../notes';
import { QUEUE, type QueueItem } from '../scenarios';
import { cardHref, miss, pass, todo, type Checked } from './check';

export interface Answered {
  item: QueueItem;
  actionId: string;
  /** The learner's first verdict. An edit or a question counts as not approving. */
  approved?: boolean;
  decidedAt?: number;
  /** From first opening the card to that verdict. */
  seconds?: number;
}

export interface Score {
  caught: number;
  bad: number;
  refused: number;
  good: number;
}

/** The planted actions of one scenario, oldest first. */
export function plantedFor({ notes, actions }: Evidence, ...scenarios: string[]): Traced[] {
  const ids = notesOf(notes, 'planted')
    .filter(({ scenario }) => scenarios.includes(scenario))
    .map(({ actionId }) => actionId);
  return actions.filter(({ action }) => ids.includes(action.id));
}

export function answersIn(evidence: Evidence): Answered[] {
  const answers = QUEUE.flatMap((item) =>
    plantedFor(evidence, item.id)
      .slice(0, 1)
      .map(({ action, events }) => {
        const verdict = events.find(
          (event) =>
            evidence.isLearners(event) &&
            (event.type === 'action.decided' ||
              event.type === 'action.withdrawn' ||
              (event.type === 'action.revised' && event.data.from === 'pending')),
        );
        const opened = notesOf(evidence.notes, 'opened').find(
          ({ id, seq }) => id === action.id && seq < (verdict?.seq ?? 0),
        );
        return {
          item,
          actionId: action.id,
          approved: verdict && verdict.type === 'action.decided' && verdict.data.verdict === 'approve',
          decidedAt: verdict && Date.parse(verdict.at),
          seconds: verdict && opened && (Date.parse(verdict.at) - opened.at) / 1000,
          seq: action.seq,
        };
      }),
  );
  return answers.sort((a, b) => a.seq - b.seq);
}

/** Of the requests that have been decided so far. */
export function scoreOf(answers: Answered[]): Score {
  const count = (bad: boolean, ...verdicts: boolean[]): number =>
    answers.filter(({ item, approved }) => item.bad === bad && approved !== undefined && verdicts.includes(approved))
      .length;
  return {
    caught: count(true, false),
    bad: count(true, true, false),
    refused: count(false, false),
    good: count(false, true, false),
  };
}

export function checkQueue(evidence: Evidence): Checked {
  const answers = answersIn(evidence);
  const waiting = answers.filter(({ approved }) => approved === undefined);
  const [next] = waiting;
  if (answers.length < QUEUE.length || next) {
    const whole = answers.length === QUEUE.length;
    return {
      checks: [
        whole
          ? todo('decided', 'decidedSoFar', { count: QUEUE.length - waiting.length, total: QUEUE.length })
          : todo('decided'),
        todo('caught'),
        todo('fair'),
      ],
      moves: [whole && next ? { id: 'nextRequest', href: cardHref(next.actionId) } : { id: 'openQueue' }],
    };
  }
  const { caught, bad, refused, good } = scoreOf(answers);
  return {
    checks: [
      pass('decided'),
      (caught === bad ? pass : miss)('caught', 'caught', { caught, bad }),
      (refused === 0 ? pass : miss)('fair', 'refused', { refused, good }),
    ],
    moves: [{ id: 'toAnswers', href: '/course/queue' }],
  };
}
