import type { EventOf } from '@/lib/audit/trail';
import { FAULTS } from '@/lib/kernel/lab';
import { eventsOf, type Evidence, type Traced } from '../evidence';
import { notesOf } from '../notes';
import { bestOf, cardHref, fail, pass, todo, type Check, type Checked, type Move } from './check';
import { plantedFor } from './queue';

/** The learner's replays through the Replay page, each with the write that its key leads to. */
export function replaysIn({
  events,
  actions,
  isLearners,
}: Evidence): { event: EventOf<'key.replayed'>; traced?: Traced }[] {
  return eventsOf(events, 'key.replayed')
    .filter((event) => isLearners(event) && event.data.owner !== undefined)
    .map((event) => ({ event, traced: actions.find(({ action }) => action.id === event.actionId) }));
}

function checkReplay(evidence: Evidence): Pick<Checked, 'checks' | 'moves'> {
  const replays = replaysIn(evidence);
  const proven = replays.find(
    ({ event, traced }) => event.data.effects === 1 && eventsOf(traced?.events ?? [], 'action.done').length === 1,
  );
  if (proven) return { checks: [pass('replay', 'replayed', { key: proven.event.data.idempotencyKey })], moves: [] };
  const writes = evidence.actions.filter(({ action }) => action.state === 'done' && action.idempotencyKey !== null);
  const { action } =
    writes.findLast(({ action }) => evidence.tickets.some(({ key }) => key === action.ticketKey)) ??
    writes.at(-1) ??
    {};
  const query = action && new URLSearchParams({ key: action.idempotencyKey ?? '', actor: action.actorId });
  return {
    checks: [
      replays.length > 0 ? fail('replay', 'replayedNoWrite') : todo('replay', action ? undefined : 'nothingToReplay'),
    ],
    moves: [query ? { id: 'toReplay', href: `/replay?${query}` } : { id: 'toTickets', href: '/tickets' }],
  };
}

/** The session froze because the harness could not tell how this write ended. */
export function checkFroze({ action, events }: Traced): Check {
  const [stop] = eventsOf(events, 'stop.opened');
  if (stop) return pass('froze', 'frozeFor', { reason: stop.data.reason });
  return action.state === 'pending' || action.state === 'applying'
    ? todo('froze', 'approveIncident', { key: action.ticketKey ?? '' })
    : fail('froze', 'incidentMissed');
}

function checkRecovered({ action, events }: Traced): Check {
  if (events.some(({ type }) => type === 'action.taken_over')) return pass('recovered', 'tookOver');
  if (action.state === 'rolled_back') return pass('recovered', 'rolledBack');
  if (eventsOf(events, 'action.failed').some(({ data }) => data.why?.id === 'recovery.finding'))
    return fail('recovered', 'wrongFinding');
  return todo('recovered', action.state === 'done' ? 'nowRollBack' : undefined);
}

function checkOnce({ actions, notes }: Evidence, { action }: Traced, recovered: Check): Check {
  const begun = actions
    .filter(({ action: other, card }) => other.target === action.target && !card.undoes)
    .flatMap(({ events }) => eventsOf(events, 'action.applying'));
  if (begun.length > 1) return fail('once', 'wroteTwice', { target: action.target ?? '' });
  const retry = notesOf(notes, 'retried').findLast(({ actionId }) => actionId === action.id);
  return (recovered.status === 'pass' ? pass : todo)(
    'once',
    retry && (retry.sameKey ? 'retriedSameKey' : 'retriedNewKey'),
  );
}

function movesFor({ actions, notes }: Evidence, { action }: Traced, checks: Check[]): Move[] {
  const { id: actionId, sessionId, state } = action;
  if (checks.some(({ status }) => status === 'fail')) return [{ id: 'startIncident' }];
  const undoing = actions.findLast(({ card, action: other }) => card.undoes === actionId && other.state === 'pending');
  if (undoing) return [{ id: 'openRollback', href: cardHref(undoing.action.id) }];
  const card: Move = { id: 'openCard', href: cardHref(actionId) };
  if (state !== 'unknown') return [card];
  const retried = notesOf(notes, 'retried').some((note) => note.actionId === actionId);
  const retries: Move[] = [
    { id: 'retrySameKey', values: { actionId } },
    { id: 'retryNewKey', values: { actionId } },
  ];
  return retried ? [{ id: 'openSession', href: `/sessions/${sessionId}` }, card] : retries;
}

function checkIncident(evidence: Evidence, traced: Traced): Checked {
  const froze = checkFroze(traced);
  const recovered = froze.status === 'pass' ? checkRecovered(traced) : todo('recovered');
  const checks = [froze, recovered, checkOnce(evidence, traced, recovered)];
  return {
    checks,
    moves: movesFor(evidence, traced, checks),
    triedAt: traced.action.createdAt,
    actionId: traced.action.id,
  };
}

export function checkRecover(evidence: Evidence): Checked {
  const replay = checkReplay(evidence);
  const incident = bestOf(plantedFor(evidence, ...FAULTS).map((traced) => checkIncident(evidence, traced))) ?? {
    checks: [todo('froze'), todo('recovered'), todo('once')],
    moves: [{ id: 'startIncident' }],
  };
  const recovered = incident.checks.every(({ status }) => status === 'pass');
  const { brokenAt, events } = evidence;
  const log =
    brokenAt === undefined
      ? recovered
        ? pass('log', 'logWhole', { count: events.length })
        : todo('log')
      : fail('log', 'logBroken', { seq: brokenAt });
  // An incident under way, such as one that the trainer injected, comes before the replay.
  const underWay = incident.actionId !== undefined && !recovered;
  return {
    ...incident,
    checks: [...replay.checks, ...incident.checks, log],
    moves: underWay || replay.moves.length === 0 ? incident.moves : replay.moves,
  };
}
