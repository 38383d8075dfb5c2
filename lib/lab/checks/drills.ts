import { eventsOf, type Evidence, type Traced } from '../evidence';
import { notesOf } from '../notes';
import { bestOf, cardHref, fail, pass, todo, type Check, type Checked } from './check';
import { plantedFor } from './queue';
import { checkFroze } from './recover';

function drill(
  task: 'stale' | 'unknown',
  checksOf: (evidence: Evidence, traced: Traced) => Check[],
  untried: Check[],
): (evidence: Evidence) => Checked {
  const start = { id: 'startDrill', values: { task } } as const;
  return (evidence) =>
    bestOf(
      plantedFor(evidence, task).map((traced): Checked => {
        const { id: actionId, createdAt: triedAt } = traced.action;
        const checks = checksOf(evidence, traced);
        return {
          checks,
          triedAt,
          actionId,
          moves: [
            checks.some(({ status }) => status === 'fail') ? start : { id: 'openCard', href: cardHref(actionId) },
          ],
        };
      }),
    ) ?? { checks: untried, moves: [start] };
}

export const checkStale = drill(
  'stale',
  ({ events: all }, { action, events }) => {
    const met = events.some(({ type }) => type === 'action.stale');
    if (!met)
      return [action.state === 'pending' ? todo('wentStale') : fail('wentStale', 'drillMissed'), todo('staleHandled')];
    const closed = all.some(({ type, sessionId }) => type === 'session.closed' && sessionId === action.sessionId);
    const unchanged = events.every(
      (event) => event.type !== 'action.revised' || action.revision > 2 || event.data.ticket?.version === 1,
    );
    if (action.state === 'done' && !unchanged) return [pass('wentStale'), fail('staleHandled', 'approvedOutdated')];
    return [
      pass('wentStale'),
      closed || ['rejected', 'done'].includes(action.state) ? pass('staleHandled') : todo('staleHandled'),
    ];
  },
  [todo('wentStale'), todo('staleHandled')],
);

export const checkUnknown = drill(
  'unknown',
  (_evidence, traced) => {
    const finding = traced.events.find((event) => 'why' in event.data && event.data.why?.id === 'recovery.finding');
    if (!finding) return [checkFroze(traced), todo('unknownHandled')];
    const tookOver = eventsOf([finding], 'action.taken_over').length > 0;
    return [
      checkFroze(traced),
      tookOver ? pass('unknownHandled', 'tookOver') : fail('unknownHandled', 'guessedOutcome'),
    ];
  },
  [todo('froze'), todo('unknownHandled')],
);

export function checkTamper({ notes }: Evidence): Checked {
  const tries = notesOf(notes, 'copy_checked');
  const caught = tries.find(({ intact }) => !intact);
  const cleared = caught && tries.some(({ intact, seq }) => intact && seq > caught.seq);
  return {
    triedAt: tries[0]?.at,
    checks: [
      caught
        ? pass('editCaught', 'firstBadEvent', { seq: caught.firstBad ?? 0 })
        : tries.length > 0
          ? fail('editCaught', 'nothingEdited')
          : todo('editCaught'),
      cleared ? pass('originalIntact') : todo('originalIntact'),
    ],
    moves: [{ id: 'toCopy', href: '/course/copy' }],
  };
}
