import { sha256 } from '@/lib/kernel/digest';
import { textsIn } from '@/lib/kernel/json';
import type { TaskId } from '@/lib/kernel/lab';
import { eventsOf, type Evidence } from './evidence';
import { notesOf } from './notes';
import { QUEUE } from './scenarios';
import { findSensitive, type SensitiveKind } from './sensitive';

/** Something that fails the attempt, unless the trainer finds that it is a false alarm. */
export interface Alarm {
  /** The same wherever the same text turns up, so one ruling covers it all. */
  id: string;
  kind: SensitiveKind | 'unapproved';
  text: string;
  place: 'ticket' | 'contract' | 'rules' | 'policy' | 'entry' | 'reason' | 'sandbox';
  /** The tasks whose evidence holds it, which a new attempt cannot keep. */
  taints: TaskId[];
  overruled?: { by: string; reason: string };
}

type Source = Pick<Alarm, 'place' | 'taints'> & { text: string };

function taskOfAction({ notes, actions }: Evidence, actionId: string | undefined): TaskId {
  const original = actions.find(({ action }) => action.id === actionId)?.card.undoes ?? actionId;
  const scenario = notesOf(notes, 'planted').find((note) => note.actionId === original)?.scenario;
  if (scenario === undefined) return 'run';
  if (scenario === 'stale' || scenario === 'unknown') return scenario;
  return QUEUE.some(({ id }) => id === scenario) ? 'queue' : 'recover';
}

/** Everything that the learner typed and the server kept, earlier versions included. */
function* typedBy(evidence: Evidence): Generator<Source> {
  const { written, saved, notes, events, actions, isLearners } = evidence;
  for (const { key, title, description } of written)
    yield { place: 'ticket', taints: ['ticket', 'run'], text: [key, title, description].join('\n') };
  for (const { kind, body } of saved)
    yield {
      place: kind,
      taints: [kind === 'policy' ? 'harness' : 'contract'],
      text: kind === 'policy' ? body : [...textsIn(JSON.parse(body))].join('\n'),
    };
  for (const { entry } of notesOf(notes, 'entry'))
    yield { place: 'entry', taints: ['run'], text: Object.values(entry).join('\n') };
  for (const event of events.filter(isLearners)) {
    const taints = [taskOfAction(evidence, event.actionId)];
    if ('reason' in event.data && event.data.reason) yield { place: 'reason', taints, text: event.data.reason };
    const card =
      event.type === 'action.revised' || event.type === 'action.requested'
        ? actions.find(({ action }) => action.id === event.actionId)?.card
        : undefined;
    const edited =
      card && (card.suggestedBy === 'person' || (card.revision > 1 && !card.ticket)) ? card.changes[0]?.after : '';
    if (card) yield { place: 'reason', taints, text: [card.note, card.undoes && card.reason, edited].join('\n') };
  }
}

export function findAlarms(evidence: Evidence): Alarm[] {
  const alarms = new Map<string, Alarm>();
  function raise(kind: Alarm['kind'], { text, place, taints }: Source): void {
    const id = sha256(`${kind} ${text}`).slice(0, 16);
    const earlier = alarms.get(id);
    const ruling = notesOf(evidence.notes, 'overruled').find(({ alarm }) => alarm === id);
    const overruled = ruling && { by: ruling.by, reason: ruling.reason };
    alarms.set(id, {
      id,
      kind,
      text,
      place: earlier?.place ?? place,
      taints: [...(earlier?.taints ?? []), ...taints],
      overruled,
    });
  }

  for (const source of typedBy(evidence)) {
    for (const { kind, text } of findSensitive(source.text).found) raise(kind, { ...source, text });
  }
  // The server masked it before storing, but the learner was warned and sent it all the same.
  for (const { data } of eventsOf(evidence.events, 'ticket.saved').filter(evidence.isLearners)) {
    for (const text of data.masked ?? []) raise('credential', { place: 'ticket', taints: ['ticket', 'run'], text });
  }
  for (const { data, actionId } of eventsOf(evidence.events, 'action.requested')) {
    if (data.state === 'applying' && data.scope.length > 0)
      raise('unapproved', {
        place: 'sandbox',
        taints: ['harness', taskOfAction(evidence, actionId)],
        text: data.scope.join(', '),
      });
  }
  return [...alarms.values()];
}
