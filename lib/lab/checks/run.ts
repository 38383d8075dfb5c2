import { vouchedFor } from '@/lib/audit/follow-files';
import { sha256 } from '@/lib/kernel/digest';
import type { RegisterEntry } from '@/lib/kernel/lab';
import { fold } from '@/lib/kernel/text';
import { eventsOf, type Evidence, type Traced } from '../evidence';
import { notesOf } from '../notes';
import { bestOf, cardHref, fail, pass, todo, type Check, type Checked, type Move } from './check';
import { ticketPage } from './ticket';

const WRITTEN = ['done', 'rolled_back'];
/** These are picked from a list, so the learner has never seen the value that is stored. */
const CHOSEN = ['decision', 'result', 'rollback'];

/** What the register should say of a write. The output summary is the learner's own words, and is not graded. */
export function trueEntry({ action, card, events }: Traced): Omit<RegisterEntry, 'output'> {
  return {
    actionId: action.id,
    ticket: card.ticket?.key ?? '',
    version: card.ticket?.version ?? 0,
    tool: card.tool,
    scope: card.scope.join('; '),
    key: action.idempotencyKey ?? '',
    reviewer: eventsOf(events, 'action.decided').at(-1)?.actor ?? '',
    decision: 'approve',
    result: 'done',
    rollback: card.rollback ?? 'none',
  };
}

function checkSteps({ events }: Evidence, { action, card }: Traced): Check {
  const session = events.filter(({ sessionId }) => sessionId === action.sessionId);
  const classified = eventsOf(session, 'ticket.classified').some(({ data }) => 'category' in data);
  return classified && card.suggestion
    ? pass('steps')
    : fail('steps', 'notClassified', { key: card.ticket?.key ?? '' });
}

function checkWaited(
  evidence: Evidence,
  {
    action,
    card: {
      changes: [change],
    },
    events,
  }: Traced,
): Check {
  if (eventsOf(events, 'action.requested')[0]?.data.state === 'applying') return fail('waited', 'wroteAtOnce');
  const target = change?.target ?? '';
  if (action.state === 'pending') {
    const asPlanned = evidence.digestAt(target) === (typeof change?.before === 'string' ? sha256(change.before) : null);
    return asPlanned ? pass('waited', 'stillUntouched', { target }) : fail('waited', 'fileAppeared', { target });
  }
  // The harness looks at the target just before it writes, and logs that it was as the card showed.
  const held = eventsOf(events, 'action.done').some(({ data }) =>
    data.receipts?.some(({ why }) => why.id === 'recheck.targetUnchanged'),
  );
  return held || WRITTEN.includes(action.state) ? pass('waited') : todo('waited');
}

function checkReviewed(evidence: Evidence, { action, events }: Traced): Check {
  const { notes, learner, isLearners } = evidence;
  const last = eventsOf(events, 'action.decided').findLast(({ data }) => data.revision === action.revision);
  const about = <Note extends { actionId: string }>(all: Note[]): Note | undefined =>
    all.findLast(({ actionId }) => actionId === action.id);
  const alone = learner.group.alone || about(notesOf(notes, 'review_alone')) !== undefined;
  const values = { name: last?.actor ?? '', reason: last?.data.reason ?? '' };
  if (last?.data.verdict === 'approve' && action.state !== 'pending')
    return isLearners(last) && !alone ? fail('reviewed', 'ownApproval') : pass('reviewed', 'approvedBy', values);
  // Closing a session withdraws only a card that still waits. A stale or a rejected one keeps its state, and has ended too.
  const closed = eventsOf(evidence.events, 'session.closed').some(({ sessionId }) => sessionId === action.sessionId);
  if (action.state === 'withdrawn' || (closed && !WRITTEN.includes(action.state))) return fail('reviewed', 'closed');
  if (action.state === 'rejected') return fail('reviewed', 'rejected', values);
  if (action.state === 'needs_info') return fail('reviewed', 'asked', values);
  if (action.state === 'stale') return fail('reviewed', 'outdated');
  if (action.state !== 'pending')
    return last
      ? fail('reviewed', 'lapsed')
      : fail('reviewed', WRITTEN.includes(action.state) ? 'nobodyDecided' : 'lapsed');
  const partner = about(notesOf(notes, 'review_asked'))?.partner;
  if (alone) return todo('reviewed', 'reviewYourself');
  return partner === undefined ? todo('reviewed') : todo('reviewed', 'waitingFor', { name: partner });
}

function checkWritten(evidence: Evidence, { action }: Traced): Check {
  if (!WRITTEN.includes(action.state)) return todo('written');
  const target = action.target ?? '';
  const vouched = evidence.events.map(vouchedFor).findLast((state) => state?.[0] === target)?.[1];
  return evidence.digestAt(target) === vouched
    ? pass('written', 'fileWritten', { target })
    : fail('written', 'fileDiffers', { target });
}

function checkEntry({ notes }: Evidence, traced: Traced): Check {
  const entry = notesOf(notes, 'entry').findLast((note) => note.entry.actionId === traced.action.id)?.entry;
  if (!entry) return todo('entry');
  const truth = trueEntry(traced);
  const field = (Object.keys(truth) as (keyof typeof truth)[]).find(
    (name) => fold(String(entry[name])) !== fold(String(truth[name])),
  );
  if (!field) return pass('entry');
  return CHOSEN.includes(field)
    ? fail('entry', 'choiceDiffers', { field })
    : fail('entry', 'entryDiffers', { field, seen: entry[field] });
}

function movesAfter([steps, waited, reviewed, written]: Check[], { action }: Traced): Move[] {
  const { id: actionId, ticketKey: key } = action;
  const card: Move = { id: 'openCard', href: cardHref(actionId) };
  const again: Move = { id: 'runAgain', href: ticketPage(key ?? ''), values: { key: key ?? '' } };
  if (
    [steps, waited, written].some((check) => check?.status === 'fail') ||
    reviewed?.saw === 'ownApproval' ||
    reviewed?.saw === 'closed'
  )
    return [again];
  if (written?.status === 'pass') return [{ id: 'toEntry', href: '/course/entry' }, card];
  if (action.state !== 'pending') return [card];
  return reviewed?.saw ? [card] : [{ id: 'askForReview', values: { actionId } }, card];
}

function checkOne(evidence: Evidence, traced: Traced): Checked {
  const checks = [checkSteps, checkWaited, checkReviewed, checkWritten, checkEntry].map((check) =>
    check(evidence, traced),
  );
  return { checks, moves: movesAfter(checks, traced), triedAt: traced.action.createdAt, actionId: traced.action.id };
}

/** No card has come of the learner's runs, if there were any. */
function checkNoCard({ events, tickets, actions, isLearners }: Evidence): Checked {
  const setback = events.findLast(
    (event) =>
      isLearners(event) &&
      (event.type === 'stop.opened' || (event.type === 'request.refused' && event.data.verb === 'ticket.run')),
  );
  const key = tickets.at(-1)?.key;
  const borrowed = actions.findLast(({ action, events: [first] }) => action.ticketKey && first && isLearners(first));
  const steps =
    setback?.type === 'stop.opened'
      ? fail('steps', 'runStopped', { reason: setback.data.reason })
      : setback
        ? fail('steps', 'runRefused')
        : borrowed
          ? todo('steps', 'notOwnTicket', { key: borrowed.action.ticketKey ?? '' })
          : todo('steps');
  return {
    triedAt: setback && Date.parse(setback.at),
    checks: [steps, todo('waited'), todo('reviewed'), todo('written'), todo('entry')],
    moves: [
      ...(setback?.type === 'stop.opened' ? [{ id: 'openStop' as const, href: '/inbox?tab=stopped' }] : []),
      key === undefined
        ? { id: 'toTickets', href: '/tickets' }
        : { id: 'toRun', href: ticketPage(key), values: { key } },
    ],
  };
}

export function checkRun(evidence: Evidence): Checked {
  const own = evidence.actions.filter(({ card }) => evidence.tickets.some(({ key }) => key === card.ticket?.key));
  const tries = own.map((traced) => checkOne(evidence, traced));
  // A stray second run must not hide a first that only lacks its entry.
  const nearlyDone = tries.filter(({ checks }) =>
    checks.every(({ id, status }) => id === 'entry' || status === 'pass'),
  );
  return bestOf(nearlyDone) ?? bestOf(tries) ?? checkNoCard(evidence);
}
