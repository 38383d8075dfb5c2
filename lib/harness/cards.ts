import { and, asc, eq } from 'drizzle-orm';
import { inserter, param, prepared, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { canonicalJson, digestOf, sha256 } from '@/lib/kernel/digest';
import type { Receipt } from '@/lib/kernel/gates';
import type { Card } from '@/lib/kernel/records';
import { inputSchemaOf, type Tool } from '@/lib/kernel/tool';
import type { CardSummary } from '@/lib/log/events';
import type { ActionRow } from './actions';
import type { Planned } from './screen';

export type Decision = Row<'decisions'>;

export interface SealedCard {
  card: Card;
  body: string;
  fingerprint: string;
}

const insertCard = inserter('cards');
const selectCard = preparedOne((db, { cards }) =>
  db
    .select({ body: cards.body, erasedAt: cards.erasedAt })
    .from(cards)
    .where(and(eq(cards.actionId, param('id')), eq(cards.revision, param('revision')))),
);
const selectDecisions = prepared((db, { decisions }) =>
  db
    .select()
    .from(decisions)
    .where(eq(decisions.actionId, param('id')))
    .orderBy(asc(decisions.seq)),
);

const toolDigests = new WeakMap<Tool, string>();

export function toolDigest(tool: Tool): string {
  const { name, effect, description, upstream } = tool;
  if (upstream) return upstream.digest;
  return toolDigests.getOrInsertComputed(tool, () =>
    digestOf({ name, effect, description, input: inputSchemaOf(tool) }),
  );
}

/** The id and the revision are part of the card, so no two cards ever share a fingerprint. */
export function sealCard(
  context: Context,
  planned: Planned,
  at: { actionId: string; revision: number; note?: string },
  receipts: Receipt[],
): SealedCard {
  const { proposal, grant, input, plan, policy, approvals, rule } = planned;
  const card: Card = {
    ...at,
    ...plan,
    tool: grant.tool.name,
    toolDigest: toolDigest(grant.tool),
    input,
    reason: proposal.reason,
    ticket: proposal.ticket,
    suggestion: proposal.suggestion,
    suggestedBy: proposal.suggestedBy,
    model: proposal.model,
    undoes: proposal.undoes,
    warnings: receipts.filter(({ verdict }) => verdict === 'warn').map(({ gate, why }) => ({ gate, why })),
    policy: { version: policy.version, digest: grant.digest, approvals, rule },
    expiresAt: context.now() + grant.expiresAfterMs,
  };
  const body = canonicalJson(card);
  return { card, body, fingerprint: sha256(body) };
}

export function storeCard(
  tx: Transaction,
  context: Context,
  { card, body, fingerprint }: SealedCard,
): Promise<unknown> {
  const { actionId, revision } = card;
  return insertCard(tx, {
    actionId,
    revision,
    fingerprint,
    body,
    authorName: context.actor.name,
    createdAt: context.now(),
    erasedAt: null,
  });
}

export function summarise({ card, fingerprint }: SealedCard, receipts: Receipt[]): CardSummary {
  const { tool, revision, scope, ticket, suggestion, policy, undoes } = card;
  return {
    tool,
    revision,
    fingerprint,
    scope,
    policyVersion: policy.version,
    ticket: ticket && { key: ticket.key, version: ticket.version },
    category: suggestion?.category,
    model: card.model,
    undoes,
    receipts,
  };
}

/** One of an action's cards. One that no longer has its fingerprint is never shown or applied, unless it is marked as erased. */
export async function readCard(
  from: Connection,
  action: Pick<ActionRow, 'id' | 'revision' | 'fingerprint'>,
): Promise<Card> {
  const stored = await selectCard(from, { id: action.id, revision: action.revision });
  if (stored && stored.erasedAt !== null) return { ...(JSON.parse(stored.body) as Card), erased: true };
  if (!stored || sha256(stored.body) !== action.fingerprint)
    throw new Error(`The card of action ${action.id} is missing or has been altered.`);
  return JSON.parse(stored.body) as Card;
}

export function readDecisions(from: Connection, action: Pick<ActionRow, 'id'>): Promise<Decision[]> {
  return selectDecisions(from, { id: action.id });
}
