import { and, eq } from 'drizzle-orm';
import { param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import { QUICK_MS, type Facet, type Running } from '@/lib/kernel/insights';
import type { Card } from '@/lib/kernel/records';
import type { LogEvent } from '@/lib/log/events';
import { eventsOfTypes, type Stretch } from '@/lib/log/of-types';
import { waitEndOf } from './ranges';
import { hourOf, mark, type Mark, type Sheet } from './sheet';
import { skillOutcomeOf } from './skill-outcome';

type Decided = Extract<LogEvent, { type: 'action.decided' }>;

interface Shown {
  card: Card;
  agent: string;
  author: string;
  madeAt: number;
}

const COLUMN_OF = { approve: 'approved', reject: 'rejected', request_info: 'asked' } as const;

/** Every way into the queue and out of it, with decisions and stops. */
const readCounted = eventsOfTypes([
  'action.requested',
  'action.revised',
  'action.decided',
  'action.applying',
  'action.needs_info',
  'action.rejected',
  'action.expired',
  'action.stale',
  'action.withdrawn',
  'action.unknown',
  'stop.opened',
]);

const selectShown = preparedOne((db, { cards, actions }) =>
  db
    .select({ body: cards.body, author: cards.authorName, madeAt: cards.createdAt, agent: actions.actorName })
    .from(cards)
    .innerJoin(actions, eq(actions.id, cards.actionId))
    .where(and(eq(cards.actionId, param('actionId')), eq(cards.revision, param('revision')))),
);

function queueChangeOf(event: LogEvent): number {
  const enters =
    event.type === 'action.revised' || (event.type === 'action.requested' && event.data.state === 'pending');
  return Number(enters) - Number('from' in event.data && event.data.from === 'pending');
}

/**
 * Nobody sees when a person starts to read. But it was after the card was made and after their last decision, so the time
 * since then is the most that they can have spent. The cards of one batch share that time.
 */
function wasQuick({ reviewers }: Running, { actorId, actor, traceId }: Decided, shown: Shown, at: number): boolean {
  const last = reviewers[actorId];
  // Whoever edited a card read it before its present revision was made.
  const madeAt = shown.author === actor && (shown.card.revision > 1 || shown.card.note) ? 0 : shown.madeAt;
  const spareMs = last?.traceId === traceId ? last.spareMs : at - Math.max(madeAt, last?.at ?? 0);
  reviewers[actorId] = { at, traceId, spareMs: spareMs - QUICK_MS };
  return spareMs < QUICK_MS;
}

function subjectsOf({ card, agent }: Shown, reviewer: string): [Facet, string | undefined][] {
  const cited = card.suggestion?.evidence.flatMap((piece) => (piece.kind === 'rule' ? piece.ruleId : []));
  return [
    ['tool', card.tool],
    ['agent', agent],
    ['reviewer', reviewer],
    ['category', card.suggestion?.category],
    ['policy_rule', card.policy.rule && `${card.tool}: ${card.policy.rule}`],
    ...[...new Set(cited)].map((id): [Facet, string] => ['classification_rule', id]),
  ];
}

function countDecision(sheet: Sheet, running: Running, event: Decided, shown: Shown, at: number): void {
  const { card } = shown;
  const column = COLUMN_OF[event.data.verdict];
  const quick = wasQuick(running, event, shown, at);
  const what: Mark = { total: 1 };
  if (column === 'approved') {
    const unheeded = quick && card.warnings.length > 0;
    const edited = card.suggestion ? card.suggestedBy === 'person' : card.revision > 1 && shown.author !== shown.agent;
    const ids = [card.actionId];
    Object.assign(what, { quick: Number(quick), unheeded: Number(unheeded), edited: Number(edited) });
    what.examples = { unopposed: ids, quick: quick ? ids : undefined, unheeded: unheeded ? ids : undefined };
  } else what[column] = 1;
  for (const [facet, subject] of subjectsOf(shown, event.actor)) if (subject) mark(sheet, at, facet, subject, what);
  mark(sheet, at, 'wait', String(waitEndOf(at - shown.madeAt)));
  hourOf(sheet, at, running.waiting)[column]++;
}

/** Counts one stretch of the log. It brings `running` up to the stretch's end. */
export async function countStretch(from: Connection, stretch: Stretch, running: Running): Promise<Sheet> {
  const sheet: Sheet = { workspaceId: stretch.workspaceId, tallies: new Map(), hours: new Map() };
  // A card is needed for its decision, and again for how it was settled.
  const read = new Map<string, Shown>();
  async function shownAt(actionId: string | undefined, revision: number): Promise<Shown> {
    const key = `${actionId} ${revision}`;
    const known = read.get(key);
    if (known) return known;
    const stored = await selectShown(from, { actionId, revision });
    if (!stored) throw new Error(`Revision ${revision} of action ${actionId} is missing.`);
    const shown = { ...stored, card: JSON.parse(stored.body) as Card };
    read.set(key, shown);
    return shown;
  }

  for (const event of await readCounted(from, stretch)) {
    const at = Date.parse(event.at);
    const change = queueChangeOf(event);
    if (change !== 0) {
      const hour = hourOf(sheet, at, running.waiting);
      hour.waiting = running.waiting += change;
      hour.peak = Math.max(hour.peak, hour.waiting);
    }
    if (event.type === 'stop.opened') mark(sheet, at, 'stop', event.data.reason);
    if (event.type === 'action.decided')
      countDecision(sheet, running, event, await shownAt(event.actionId, event.data.revision), at);
    if (event.type === 'action.applying' || event.type === 'action.rejected') {
      const { card } = await shownAt(event.actionId, event.data.revision);
      const settled = { sessionId: event.sessionId ?? '', approved: event.type === 'action.applying' };
      const skill = await skillOutcomeOf(from, card, settled);
      if (skill) mark(sheet, at, 'skill', skill.outcome);
      if (skill?.outcome === 'recategorised') mark(sheet, at, 'correction', JSON.stringify(skill.categories));
    }
  }
  return sheet;
}
