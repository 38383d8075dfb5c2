import { and, eq } from 'drizzle-orm';
import { param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import type { ActionRow } from '@/lib/harness/actions';
import { readDecisions } from '@/lib/harness/cards';
import { textsIn } from '@/lib/kernel/json';
import type { Card } from '@/lib/kernel/records';
import { findOwnColumns } from '@/lib/tickets/own-columns';
import type { TicketVersion } from '@/lib/tickets/versions';

/** A text that something can be found by. The label, a column's or a reviewer's name, says where it stands. */
export interface Passage {
  label?: string;
  text: string;
}

// `readCard` throws on a card that was tampered with, and one such card must not hold up the whole index.
const selectCard = preparedOne((db, { cards }) =>
  db
    .select({ body: cards.body })
    .from(cards)
    .where(and(eq(cards.actionId, param('id')), eq(cards.revision, param('revision')))),
);

function passagesOf(texts: (string | null | undefined)[]): Passage[] {
  return texts.flatMap((text) => (text ? { text } : []));
}

/** A ticket's text, then the other columns of the row that it was imported from. */
export async function ticketPassages(from: Connection, ticket: TicketVersion): Promise<Passage[]> {
  const { workspaceId, key, title, description } = ticket;
  const own = await findOwnColumns(from, workspaceId, key);
  const cells = (own?.cells ?? []).flatMap((text, index) =>
    ['', key, title, description].includes(text) ? [] : { label: own?.names[index], text },
  );
  return [...passagesOf([description, title]), ...cells];
}

/** What the present card asks for, and what reviewers said. */
export async function actionPassages(from: Connection, action: ActionRow): Promise<Passage[]> {
  const stored = await selectCard(from, { id: action.id, revision: action.revision });
  const { suggestion, reason, note, input, scope = [], erased } = JSON.parse(stored?.body ?? '{}') as Partial<Card>;
  const asked = suggestion ? [suggestion.recommendation, suggestion.category] : [...textsIn(input)];
  const decisions = await readDecisions(from, action);
  return [
    ...passagesOf(erased ? [] : [reason, ...asked, note]),
    ...decisions.flatMap(({ reviewerName, reason }) => (reason ? { label: reviewerName, text: reason } : [])),
    ...passagesOf([...scope, action.idempotencyKey, ...decisions.map(({ reviewerName }) => reviewerName)]),
  ];
}
