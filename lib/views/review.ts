import { and, asc, desc, eq, gt, inArray } from 'drizzle-orm';
import { z } from 'zod';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import { readWorkspace } from '@/lib/access/workspaces';
import { readAction, type ActionRow } from '@/lib/harness/actions';
import { readCard, readDecisions, type Decision } from '@/lib/harness/cards';
import { upToDate } from '@/lib/harness/expire';
import { haltOn } from '@/lib/harness/halt';
import { inspectTarget } from '@/lib/harness/recover';
import { rereadSession, type SessionRow } from '@/lib/harness/sessions';
import { openStopsIn, type StopRow } from '@/lib/harness/stops';
import type { Context } from '@/lib/kernel/context';
import type { Receipt } from '@/lib/kernel/gates';
import { ok } from '@/lib/kernel/problem';
import type { Card, Halt, PinnedTicket } from '@/lib/kernel/records';
import { maskSecrets } from '@/lib/kernel/secrets';
import { idSchema } from '@/lib/kernel/text';
import type { Inspection } from '@/lib/kernel/tool';
import type { EventType, LogEvent } from '@/lib/log/events';
import { parseEvent, readEventsOfAction } from '@/lib/log/read';
import { foldText } from '@/lib/skills/folded-text';
import type { Language } from '@/lib/skills/language';
import { measure } from '@/lib/skills/measure';
import type { Category } from '@/lib/skills/pack';
import { currentRules } from '@/lib/skills/stored-rules';
import { findTicketVersion, readTicket, type TicketVersion } from '@/lib/tickets/versions';
import { readCall, readEarlierCalls, type CallView, type EarlierCalls } from './call';
import { readSkillChange } from './skills';

/** What a card and a stop both show of where a request came from. */
export interface Background {
  session: SessionRow;
  /** The version that the request rests on. */
  ticket?: TicketVersion;
  /** The language that the skill answers that version in. */
  language?: Language;
  /** The present version, if that is a later one. */
  newerTicket?: TicketVersion;
  /** The steps that the server itself saw taken. */
  observed: { read: boolean; classify: boolean };
  categories: Category[];
  /** Only a session of tool calls has these. */
  earlier?: EarlierCalls;
}

export interface Review extends Background {
  action: ActionRow;
  card: Card;
  decisions: Decision[];
  revisions: { revision: number; authorName: string; createdAt: number; note?: string }[];
  /** The last revision that a person decided on or asked about, or else the one before this. */
  previous?: { card: Card; ticket?: TicketVersion };
  /** The gates as they were run for the present card. */
  receipts: Receipt[];
  /** The target as it is now. */
  target?: Inspection;
  /** Set for an action that changes no file. */
  call?: CallView;
  /** Set for an action that installs or removes a skill. */
  skill?: Awaited<ReturnType<typeof readSkillChange>>;
  stop?: StopRow;
  halt?: Halt;
  /** Its latest log events, where a person has to work out what happened. */
  events?: LogEvent[];
}

const SHOWN_REVISIONS = 20;
const SHOWN_EVENTS = 30;

async function sawInSession({ db, t }: Connection, sessionId: string, type: EventType): Promise<boolean> {
  return (
    (
      await db
        .select({ seq: t.events.seq })
        .from(t.events)
        .where(and(eq(t.events.sessionId, sessionId), eq(t.events.type, type)))
        .limit(1)
    ).length > 0
  );
}

export async function readBackground(context: Context, sessionId: string, pinned?: PinnedTicket): Promise<Background> {
  const {
    store: { reader },
    workspaceId,
  } = context;
  const current = pinned && (await readTicket(reader, workspaceId, pinned.key));
  const saw = async (type: EventType): Promise<boolean> =>
    pinned !== undefined && sawInSession(reader, sessionId, type);
  const ticket = pinned && (await findTicketVersion(reader, workspaceId, pinned));
  return {
    session: await rereadSession(reader, workspaceId, sessionId),
    ticket,
    language: ticket && measure(foldText(ticket.description)).language,
    newerTicket: current?.ok && current.value.version !== pinned?.version ? current.value : undefined,
    observed: { read: await saw('ticket.read'), classify: await saw('ticket.classified') },
    categories: (await currentRules(context)).pack.categories,
  };
}

async function readReceipts({ db, t: { events } }: Connection, action: ActionRow): Promise<Receipt[]> {
  const [stored] = await db
    .select()
    .from(events)
    .where(and(eq(events.actionId, action.id), inArray(events.type, ['action.requested', 'action.revised'])))
    .orderBy(desc(events.seq))
    .limit(1);
  const data = stored && parseEvent(stored).data;
  return (data && 'receipts' in data && data.receipts) || [];
}

async function readRevisions({ db, t: { cards } }: Connection, action: ActionRow): Promise<Review['revisions']> {
  const rows = await db
    .select()
    .from(cards)
    .where(and(eq(cards.actionId, action.id), gt(cards.revision, action.revision - SHOWN_REVISIONS)))
    .orderBy(asc(cards.revision));
  return rows.map(({ revision, authorName, createdAt, body }) => ({
    revision,
    authorName,
    createdAt,
    note: (JSON.parse(body) as Card).note,
  }));
}

/** Going by what a person last saw keeps an agent from hiding a change behind a second, harmless revision. */
async function readPrevious(
  { store: { reader }, workspaceId }: Context,
  { id, revision: present }: ActionRow,
  decisions: Decision[],
): Promise<Review['previous']> {
  if (present === 1) return undefined;
  const { cards } = reader.t;
  const revision = decisions.findLast((decision) => decision.revision < present)?.revision ?? present - 1;
  const [stored] = await reader.db
    .select({ fingerprint: cards.fingerprint })
    .from(cards)
    .where(and(eq(cards.actionId, id), eq(cards.revision, revision)));
  const card = stored && (await readCard(reader, { id, revision, ...stored }));
  if (!card || card.erased) return undefined;
  return { card, ticket: card.ticket && (await findTicketVersion(reader, workspaceId, card.ticket)) };
}

/** Everything that a person sees when they decide, recover or look back. */
export const getReview = lookup({
  name: 'action.review',
  needs: 'audit',
  input: z.strictObject({ actionId: idSchema }),
  async run(context, { actionId }) {
    const { reader } = context.store;
    const found = await readAction(reader, context, actionId);
    if (!found.ok) return found;
    const action = await upToDate(context, found.value);
    const card = await readCard(reader, action);
    const target = card.erased ? undefined : await inspectTarget(context, card);
    const stop = (await openStopsIn(reader, action.sessionId)).find(({ actionId: cause }) => cause === action.id);
    const recovering = stop !== undefined || action.state === 'unknown' || action.state === 'failed';
    const background = await readBackground(context, action.sessionId, card.ticket);
    const isDirect = background.session.kind === 'tools';
    const decisions = await readDecisions(reader, action);
    const previous = await readPrevious(context, action, decisions);
    const review: Review = {
      ...background,
      earlier: isDirect ? await readEarlierCalls(context, background.session, action.seq) : undefined,
      skill: await readSkillChange(context, card),
      call: card.changes.length === 0 ? await readCall(context, action, card, previous?.card) : undefined,
      action,
      card,
      decisions,
      previous,
      revisions: await readRevisions(reader, action),
      receipts: await readReceipts(reader, action),
      // Anyone with access to the disk may have put anything there since.
      target: target && { ...target, content: target.content && maskSecrets(target.content).text },
      stop,
      events: recovering ? (await readEventsOfAction(reader, action.id)).slice(-SHOWN_EVENTS) : undefined,
      halt: card.undoes ? undefined : haltOn(await readWorkspace(reader, context.workspaceId), action.actorId),
    };
    return ok(review);
  },
});
