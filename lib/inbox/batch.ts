import { z } from 'zod';
import { command, lookup } from '@/lib/access/verb';
import { aboutAction, readAction, refuseOtherCard, type ActionRow } from '@/lib/harness/actions';
import { readCard, readDecisions } from '@/lib/harness/cards';
import { decideAction } from '@/lib/harness/decide';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, refuse, type Problem, type Result } from '@/lib/kernel/problem';
import type { ActionState, Card } from '@/lib/kernel/records';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { record, recordRefusal } from '@/lib/log/append';
import type { Category } from '@/lib/skills/pack';
import { currentRules } from '@/lib/skills/stored-rules';
import { findTicketVersion, type TicketVersion } from '@/lib/tickets/versions';
import { catchUp } from './follow';
import { riskOfCard } from './items';
import { findOutliers, flagOf, kindOf, type Candidate, type KeptOut } from './outliers';
import { readItems } from './query';

export interface BatchCard {
  name: string;
  action: ActionRow;
  card: Card;
  ticket?: TicketVersion;
}

export interface Batch {
  /** Each may be decided with the others. There are at least two, or none. */
  cards: BatchCard[];
  categories: Category[];
  keptOut: { id: string; name: string; why: KeptOut }[];
}

/** What became of one card of a batch: the state that its action reached, or why it was not decided. */
export interface BatchOutcome {
  actionId: string;
  state?: ActionState;
  problem?: Problem;
  /** Who decided it first, if someone did. */
  by?: string;
}

/** How far down the queue to look for cards of one kind. */
const SEARCHED_ITEMS = 4 * LIMITS.batchItems;

async function readCandidate(context: Context, actionId: string): Promise<Result<BatchCard & Candidate>> {
  const { reader } = context.store;
  const found = await readAction(reader, context, actionId);
  if (!found.ok) return found;
  const action = found.value;
  const card = await readCard(reader, action);
  const ticket = card.ticket && (await findTicketVersion(reader, context.workspaceId, card.ticket));
  const name = action.ticketKey ?? action.target ?? action.tool;
  return ok({ name, action, card, ticket, actorId: action.actorId, ticketChars: ticket?.description.length ?? 0 });
}

async function awaitsMe({ store, actor }: Context, action: ActionRow): Promise<boolean> {
  const decisions = await readDecisions(store.reader, action);
  const isMine = decisions.some(({ revision, reviewerId }) => revision === action.revision && reviewerId === actor.id);
  return action.state === 'pending' && !isMine;
}

/** This request and the oldest that are like it, less those that have to be read by themselves. */
export const getBatch = lookup({
  name: 'batch.get',
  needs: 'review_in_bulk',
  input: z.strictObject({ actionId: idSchema }),
  async run(context, { actionId }): Promise<Result<Batch>> {
    const found = await readCandidate(context, actionId);
    if (!found.ok) return found;
    const first = found.value;
    const { actorName: agent, tool } = first.action;
    const alike = {
      agent,
      tool,
      category: first.card.suggestion?.category,
      risk: riskOfCard(first.card) ?? 'none',
    } as const;
    await catchUp(context);
    const items = flagOf(first)
      ? []
      : await readItems(context, { tab: 'review', sort: 'oldest', ...alike }, { limit: SEARCHED_ITEMS });

    const candidates = (await awaitsMe(context, first.action)) ? [first] : [];
    let routine = candidates.length;
    for (const { id } of items) {
      if (routine === LIMITS.batchItems) break;
      const other = id === actionId ? undefined : await readCandidate(context, id);
      if (!other?.ok || kindOf(other.value) !== kindOf(first) || !(await awaitsMe(context, other.value.action)))
        continue;
      candidates.push(other.value);
      if (!flagOf(other.value)) routine++;
    }
    const out = findOutliers(candidates);
    const cards = candidates.filter((candidate) => !out.has(candidate));
    return ok({
      cards: cards.length > 1 ? cards.map(({ name, action, card, ticket }) => ({ name, action, card, ticket })) : [],
      categories: (await currentRules(context)).pack.categories,
      keptOut: candidates.flatMap((candidate) => {
        const why = out.get(candidate);
        return why ? { id: candidate.action.id, name: candidate.name, why } : [];
      }),
    });
  },
});

const DECIDE = 'batch.decide';

const inputSchema = z
  .strictObject({
    verdict: z.enum(['approve', 'reject']),
    reason: reasonSchema.optional(),
    cards: z
      .array(z.strictObject({ actionId: idSchema, fingerprint: idSchema }))
      .min(1)
      .max(LIMITS.batchItems),
  })
  .refine(({ verdict, reason }) => verdict === 'approve' || reason !== undefined, {
    error: 'harness.reasonNeeded',
    path: ['reason'],
  });

/**
 * One verdict on several fingerprints. Each is a decision of its own, so some can fail and the rest stand.
 * What may ride along is worked out here from the cards that were named, whatever a page has offered.
 */
export const decideBatch = command({
  name: DECIDE,
  needs: 'review_in_bulk',
  input: inputSchema,
  async run(context, { verdict, reason, cards }) {
    const { store, workspaceId } = context;
    const named = await Promise.all(
      [...new Map(cards.map((card) => [card.actionId, card])).values()].map(async (seen) => {
        const found = await readCandidate(context, seen.actionId);
        const isOther = found.ok && found.value.action.fingerprint !== seen.fingerprint;
        return { seen, found: isOther ? refuseOtherCard(found.value.action) : found };
      }),
    );
    const out = findOutliers(named.flatMap(({ found }) => (found.ok ? found.value : [])));

    async function decide({ seen, found }: (typeof named)[number]): Promise<BatchOutcome> {
      const why = found.ok ? out.get(found.value) : undefined;
      const refusal = found.ok
        ? why && aboutAction(refuse('refused', 'inbox.keptOut', { why }), found.value.action)
        : found;
      const decided = refusal
        ? await store.write(workspaceId, (tx) => recordRefusal(tx, context, DECIDE, refusal))
        : await decideAction(context, { ...seen, verdict, reason });
      const { actionId, fingerprint } = seen;
      if (decided.ok) return { actionId, state: decided.value.state };
      const earlier = found.ok ? await readDecisions(store.reader, found.value.action) : [];
      const first = earlier.findLast(
        (each) => each.fingerprint === fingerprint && each.reviewerId !== context.actor.id,
      );
      return { actionId, problem: decided.problem, by: first?.reviewerName };
    }

    const outcomes = await Promise.all(named.map(decide));
    const decided = named.filter((_, index) => !outcomes[index]?.problem).map(({ seen }) => seen);
    const data = { verdict, count: decided.length, refused: named.length - decided.length, cards: decided };
    await store.write(workspaceId, (tx) => record(tx, context, { type: 'batch.decided', data }));
    return ok({ outcomes });
  },
});
