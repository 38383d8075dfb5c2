import { and, desc, eq, lt } from 'drizzle-orm';
import { param, prepared } from '@/db/query';
import type { Connection } from '@/db/store';
import type { SkillOutcome } from '@/lib/kernel/insights';
import type { Card } from '@/lib/kernel/records';
import type { CheckedSuggestion } from '@/lib/kernel/suggestion';

type Suggested = Pick<Card, 'suggestion' | 'suggestedBy'>;

const selectEarlier = prepared((db, { cards }) =>
  db
    .select({ body: cards.body })
    .from(cards)
    .where(and(eq(cards.actionId, param('actionId')), lt(cards.revision, param('revision'))))
    .orderBy(desc(cards.revision)),
);
const selectReleased = prepared((db, { stops }) =>
  db
    .select({ held: stops.held })
    .from(stops)
    .where(and(eq(stops.sessionId, param('sessionId')), eq(stops.actionId, param('actionId')))),
);

/** What a person's suggestion took the place of: an earlier card's, or the one that a stop held back. */
async function replacedBy(from: Connection, card: Card, sessionId: string): Promise<Suggested | undefined> {
  const { actionId, revision } = card;
  const earlier = (await selectEarlier(from, { actionId, revision })).map(({ body }) => JSON.parse(body) as Card);
  const held = (await selectReleased(from, { sessionId, actionId })).flatMap((stop) => stop.held ?? []);
  return [...earlier, ...held].find(({ suggestedBy }) => suggestedBy !== 'person');
}

function compare(first: CheckedSuggestion, last: CheckedSuggestion): SkillOutcome {
  if (first.category !== last.category) return 'recategorised';
  return first.recommendation === last.recommendation ? 'kept' : 'reworded';
}

/** What became of the skill's suggestion, once a card that began as one is settled. An outside agent's does not count. */
export async function skillOutcomeOf(
  from: Connection,
  card: Card,
  { sessionId, approved }: { sessionId: string; approved: boolean },
): Promise<{ outcome: SkillOutcome; categories: [skills: string, final: string] } | undefined> {
  const origin = card.suggestedBy === 'person' ? await replacedBy(from, card, sessionId) : card;
  if (!card.suggestion || !origin?.suggestion || origin.suggestedBy === 'agent') return undefined;
  return {
    outcome: approved ? compare(origin.suggestion, card.suggestion) : 'rejected',
    categories: [origin.suggestion.category, card.suggestion.category],
  };
}
