import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, asc, desc, eq, gt, isNotNull, isNull } from 'drizzle-orm';
import { fixed, param, prepared } from '@/db/query';
import { WITHOUT_EFFECT } from '@/lib/harness/transitions';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import type { Card, HeldRequest, Warning } from '@/lib/kernel/records';
import type { LogEvent } from '@/lib/log/events';
import { eventsOfTypes } from '@/lib/log/of-types';
import { readHead } from '@/lib/log/read';

/** What an agent asked for, as it first asked. */
export interface PastRequest extends Pick<Card, 'tool' | 'input' | 'ticket' | 'suggestion'> {
  seq: number;
  at: number;
  agent: string;
  /** Its action, or the session of the stop that held it. */
  link: { actionId: string } | { sessionId: string };
  target?: string;
  /** A gate that no policy controls would bring it to a person. */
  flagged?: 'card' | 'stop';
  rejected: boolean;
  /** It was left without effect, so as a card it would spend nothing. */
  dropped: boolean;
}

const PAGE_ROWS = 100;
export const EVENTS_A_TURN = 10_000;

const selectActions = prepared((db, { actions, cards }) =>
  db
    .select({
      seq: actions.seq,
      agent: actions.actorName,
      state: actions.state,
      revision: actions.revision,
      at: actions.createdAt,
      body: cards.body,
    })
    .from(actions)
    .innerJoin(cards, and(eq(cards.actionId, actions.id), eq(cards.revision, 1)))
    .where(and(eq(actions.workspaceId, param('workspaceId')), gt(actions.seq, param('after'))))
    .orderBy(asc(actions.seq))
    .limit(fixed(PAGE_ROWS)),
);
const selectHeld = prepared((db, { stops, sessions }) =>
  db
    .select({ stop: stops, agent: sessions.actorName })
    .from(stops)
    .innerJoin(sessions, eq(sessions.id, stops.sessionId))
    .where(
      and(
        eq(stops.workspaceId, param('workspaceId')),
        eq(stops.reason, 'high_risk'),
        gt(stops.seq, param('after')),
        isNull(stops.actionId),
      ),
    )
    .orderBy(asc(stops.seq))
    .limit(fixed(PAGE_ROWS)),
);
const selectRejection = prepared((db, { decisions }) =>
  db
    .select({ reviewer: decisions.reviewerName, reason: decisions.reason })
    .from(decisions)
    .where(and(eq(decisions.actionId, param('actionId')), eq(decisions.verdict, 'reject')))
    .orderBy(asc(decisions.seq))
    .limit(fixed(1)),
);
const readRefusals = eventsOfTypes(['request.refused']);

/** The replay works these out afresh. An earlier rejection needs a card, which the draft may no longer make. */
function comesFromPolicy({ gate, why }: Warning): boolean {
  return ['running_total', 'untrusted_content', 'earlier_rejection'].includes(gate) || why.id === 'risk.policyRule';
}

export async function findRejection(
  { store }: Context,
  actionId: string,
): Promise<{ reviewer: string; reason: string | null } | undefined> {
  return (await selectRejection(store.reader, { actionId }))[0];
}

/** The event after which the latest actions, up to the limit, begin. */
export async function startOfPast({ store, workspaceId }: Context): Promise<number> {
  const { db, t } = store.reader;
  const [before] = await db
    .select({ seq: t.actions.seq })
    .from(t.actions)
    .where(eq(t.actions.workspaceId, workspaceId))
    .orderBy(desc(t.actions.seq))
    .limit(1)
    .offset(LIMITS.forecastActions);
  return before?.seq ?? 0;
}

async function actionsAfter(context: Context, after: number): Promise<Page> {
  const rows = await selectActions(context.store.reader, { workspaceId: context.workspaceId, after });
  const requests: PastRequest[] = [];
  for (const { seq, agent, state, revision, at, body } of rows) {
    const { actionId, tool, input, ticket, suggestion, scope, warnings, erased } = JSON.parse(body) as Card;
    if (erased || context.tools.get(tool)?.peopleOnly) continue;
    const rejected = state === 'rejected' || (revision > 1 && (await findRejection(context, actionId)) !== undefined);
    const flagged = warnings.every(comesFromPolicy) ? undefined : 'card';
    const dropped = WITHOUT_EFFECT.includes(state);
    const link = { actionId };
    requests.push({
      seq,
      at,
      agent,
      link,
      tool,
      input,
      ticket,
      suggestion,
      target: scope[0],
      flagged,
      rejected,
      dropped,
    });
  }
  return { requests, next: rows[PAGE_ROWS - 1]?.seq };
}

/** A request that a policy rule stopped has no action unless a person released it. Closing its session was their no. */
async function heldAfter({ store, workspaceId }: Context, after: number): Promise<Page> {
  const rows = await selectHeld(store.reader, { workspaceId, after });
  const requests = rows.flatMap(({ agent, stop }): PastRequest | [] => {
    const { tool, input, ticket, suggestion, receipts } = stop.held ?? ({} as Partial<HeldRequest>);
    if (stop.why.id !== 'risk.policyRule' || !tool || input === undefined) return [];
    const { seq, createdAt: at, sessionId, resolution } = stop;
    const others = receipts?.filter((receipt) => receipt.verdict !== 'pass' && !comesFromPolicy(receipt)) ?? [];
    const flagged = others.some(({ verdict }) => verdict === 'fail') ? 'stop' : others[0] && 'card';
    const rejected = resolution === 'closed';
    return { seq, at, agent, link: { sessionId }, tool, input, ticket, suggestion, flagged, rejected, dropped: true };
  });
  return { requests, next: rows[PAGE_ROWS - 1]?.stop.seq };
}

interface Page {
  requests: PastRequest[];
  next?: number;
}

/** The requests after an event, oldest first, a page at a time. */
export async function* pastRequests(context: Context, start: number): AsyncGenerator<PastRequest[]> {
  const held: PastRequest[] = [];
  let heldNext: number | undefined = start;
  for (let next: number | undefined = start; next !== undefined;) {
    const page: Page = await actionsAfter(context, next);
    next = page.next;
    const upTo = next ?? Infinity;
    while (heldNext !== undefined && heldNext < upTo) {
      const more: Page = await heldAfter(context, heldNext);
      held.push(...more.requests);
      heldNext = more.next;
      await nextTurn();
    }
    const due = held.splice(0, held.findLastIndex(({ seq }) => seq <= upTo) + 1);
    yield due.length > 0 ? [...page.requests, ...due].sort((a, b) => a.seq - b.seq) : page.requests;
  }
}

/** When a person cleared each agent's exposure, as the number of the event. */
export async function pastClearings({ store, workspaceId }: Context): Promise<{ agent: string; seq: number }[]> {
  const { db, t } = store.reader;
  const rows = await db
    .select({ agent: t.exposures.actorName, seq: t.exposures.clearedSeq })
    .from(t.exposures)
    .where(and(eq(t.exposures.workspaceId, workspaceId), isNotNull(t.exposures.clearedSeq)))
    .orderBy(asc(t.exposures.clearedSeq));
  return rows as { agent: string; seq: number }[];
}

/** A refused request keeps no input, so only the log shows that a rule which refuses is at work. */
export async function* pastRefusals({ store, workspaceId }: Context, start: number): AsyncGenerator<LogEvent> {
  for (let until = (await readHead(store.reader, workspaceId)).seq; until > start; until -= EVENTS_A_TURN) {
    yield* await readRefusals(store.reader, { workspaceId, after: Math.max(start, until - EVENTS_A_TURN), until });
    await nextTurn();
  }
}
