import { and, between, count, desc, eq, gt, lt, type SQL } from 'drizzle-orm';
import type { Connection } from '@/db/store';
import { findDefinition, readCatalogue } from '@/lib/connectors/catalogue';
import { definitionText } from '@/lib/connectors/definition-text';
import type { ActionRow } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import type { SessionRow } from '@/lib/harness/sessions';
import { connectorOf } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import { isJsonObject } from '@/lib/kernel/json';
import type { ActionState, Card } from '@/lib/kernel/records';
import { shorten } from '@/lib/kernel/text';
import { inputSchemaOf, type Json, type ToolDefinition } from '@/lib/kernel/tool';

const EARLIER_CALLS = 6;
const RECENT_EVENTS = 5_000;
const SESSION_EVENTS = 500;
const RECENT_MS = 3_600_000;
const PREVIEW_CHARS = 160;
const PREVIEW_VALUE_CHARS = 60;

/** What it takes to label a call's arguments. */
export interface Labels {
  connector?: string;
  definition?: ToolDefinition;
}

export interface CallView extends Labels {
  /** The input of the revision that this one is compared with. */
  previousInput?: Json;
  /** The card's definition and the one that is offered now, where they differ. */
  changed?: { before: string; after: string };
}

export interface EarlierCalls {
  /** The latest few, oldest first. Where the session has none, the agent's from other sessions just before. */
  latest: { id: string; tool: string; preview: string; state: ActionState; at: number }[];
  total: number;
  /** Among the session's latest events. */
  refusals: number;
}

/** One line by which to recognise a call in a list. What is approved is never shown only in this form. */
export function previewOf(input: Json): string {
  const members = Object.entries(isJsonObject(input) ? input : {});
  // Plain values go first, so that a path is seen before a file's content.
  const pieces = members
    .map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)] as const)
    .toSorted(([, a], [, b]) => Number(/^[[{]|\n/.test(a)) - Number(/^[[{]|\n/.test(b)))
    .map(([name, text]) => `${name}: ${shorten(text, PREVIEW_VALUE_CHARS)}`);
  return shorten(pieces.join(' · '), PREVIEW_CHARS).replace(/\s+/g, ' ');
}

/** With no digest, as for a call that a stop holds, it is the definition that is accepted now. */
export async function readLabels(context: Context, name: string, digest?: string): Promise<Labels> {
  const { reader } = context.store;
  const tool = context.tools.get(name);
  if (tool) return { definition: { name, description: tool.description, inputSchema: inputSchemaOf(tool) } };
  const definition = digest
    ? await findDefinition(reader, digest)
    : (await readCatalogue(reader, context.workspaceId)).get(name)?.accepted?.definition;
  return { connector: connectorOf(name), definition };
}

export async function readCall(context: Context, action: ActionRow, card: Card, previous?: Card): Promise<CallView> {
  const labels = await readLabels(context, card.tool, card.toolDigest);
  const isStale = action.state === 'stale' && labels.connector;
  const offered = isStale
    ? (await readCatalogue(context.store.reader, context.workspaceId)).get(card.tool)?.offered
    : undefined;
  const changed =
    labels.definition && offered && offered.digest !== card.toolDigest
      ? { before: definitionText(labels.definition), after: definitionText(offered.definition) }
      : undefined;
  return { ...labels, changed, previousInput: previous?.input };
}

async function readLatest(from: Connection, where: SQL | undefined): Promise<EarlierCalls['latest']> {
  const { actions } = from.t;
  const { id, tool, state, revision, fingerprint, createdAt: at } = actions;
  const rows = await from.db
    .select({ id, tool, state, revision, fingerprint, at })
    .from(actions)
    .where(where)
    .orderBy(desc(actions.seq))
    .limit(EARLIER_CALLS);
  return Promise.all(
    rows.reverse().map(async (row) => ({ ...row, preview: previewOf((await readCard(from, row)).input) })),
  );
}

/** What the session did before the log reached `seq`. */
export async function readEarlierCalls(
  { store: { reader } }: Context,
  session: SessionRow,
  seq: number,
): Promise<EarlierCalls> {
  const {
    db,
    t: { actions, events },
  } = reader;
  const before = and(eq(actions.sessionId, session.id), lt(actions.seq, seq));
  const [{ total } = { total: 0 }] = await db.select({ total: count() }).from(actions).where(before);
  // An agent's one session can last for months.
  const lately = db
    .select({ type: events.type })
    .from(events)
    .where(and(eq(events.sessionId, session.id), lt(events.seq, seq)))
    .orderBy(desc(events.seq))
    .limit(SESSION_EVENTS)
    .as('lately');
  const [{ refusals } = { refusals: 0 }] = await db
    .select({ refusals: count() })
    .from(lately)
    .where(eq(lately.type, 'request.refused'));
  // A high-risk call has a session of its own, as does one that named none, and yet neither comes out of the blue.
  const justBefore = and(
    eq(actions.workspaceId, session.workspaceId),
    between(actions.seq, seq - RECENT_EVENTS, seq - 1),
    eq(actions.actorId, session.actorId),
    gt(actions.createdAt, session.createdAt - RECENT_MS),
  );
  return { latest: await readLatest(reader, total > 0 ? before : justBefore), total, refusals };
}
