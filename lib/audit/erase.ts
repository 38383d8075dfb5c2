import { setImmediate as nextTurn } from 'node:timers/promises';
import { and, eq, inArray, isNull, ne, or } from 'drizzle-orm';
import { z } from 'zod';
import type { Transaction } from '@/db/store';
import { command } from '@/lib/access/verb';
import { move, rereadAction, type ActionRow } from '@/lib/harness/actions';
import { refuseHeld } from '@/lib/harness/holds';
import { close } from '@/lib/harness/session-verbs';
import { clearStop } from '@/lib/harness/stops';
import { HOLDING, WAITING } from '@/lib/harness/transitions';
import { connectorOf } from '@/lib/kernel/connector';
import type { Context } from '@/lib/kernel/context';
import { canonicalJson, digestOf, sha256 } from '@/lib/kernel/digest';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Card } from '@/lib/kernel/records';
import type { CheckedSuggestion } from '@/lib/kernel/suggestion';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import { readTarget } from '@/lib/sandbox/read-target';
import { sandboxOf } from '@/lib/sandbox/sandbox';
import { forgetAction, forgetRemovedTickets } from '@/lib/search/entries';
import { deleteRow } from '@/lib/tickets/own-columns';
import { findTicketHead } from '@/lib/tickets/versions';
import { eraseCases } from './erase-cases';
import { catchUp, startTraces, type Traces } from './traces-of-ticket';

const ERASED = '[erased]';

/** The category and the cited rules stay: they are the workspace's words, not the ticket's. */
function withoutWords(suggestion: CheckedSuggestion | undefined): CheckedSuggestion | undefined {
  const evidence = suggestion?.evidence.map(({ spans: _, ...piece }) =>
    piece.kind === 'quote' ? { ...piece, text: ERASED } : piece,
  );
  return (
    suggestion &&
    evidence && { category: suggestion.category, recommendation: ERASED, confidenceNote: ERASED, evidence }
  );
}

function blankCard(card: Card): Card {
  const blank = (text: string | null): string | null => (text === null ? null : ERASED);
  const changes = card.changes.map(({ target, before, after }) => ({
    target,
    before: blank(before),
    after: blank(after),
  }));
  return {
    ...card,
    erased: true,
    input: {},
    reason: undefined,
    note: undefined,
    suggestion: withoutWords(card.suggestion),
    changes,
  };
}

async function eraseAction(tx: Transaction, context: Context, key: string, action: ActionRow): Promise<void> {
  const {
    db,
    t: { cards, actions },
  } = tx;
  if (WAITING.includes(action.state)) await move(tx, context, action, 'withdrawn', { why: { id: 'recheck.erased' } });
  const digests: Record<string, string> = {};
  for (const { revision, body } of await db
    .select()
    .from(cards)
    .where(and(eq(cards.actionId, action.id), isNull(cards.erasedAt)))) {
    const blank = canonicalJson(blankCard(JSON.parse(body) as Card));
    digests[revision] = sha256(blank);
    await db
      .update(cards)
      .set({ body: blank, erasedAt: context.now() })
      .where(and(eq(cards.actionId, action.id), eq(cards.revision, revision)));
  }
  if (Object.keys(digests).length === 0) return;
  await forgetAction(tx, action.seq);
  // A file write's result is only a digest. A read's is the text itself, and a connector may repeat what it was sent.
  const holdsText = action.target === null || connectorOf(action.tool) !== undefined;
  const result = holdsText && action.result !== null ? { erased: true } : undefined;
  if (result) await db.update(actions).set({ result }).where(eq(actions.id, action.id));
  await record(tx, context, {
    type: 'card.erased',
    data: { key, digests, resultDigest: result && digestOf(result) },
    sessionId: action.sessionId,
    actionId: action.id,
  });
}

async function eraseStops(tx: Transaction, context: Context, key: string, { stopIds }: Traces): Promise<void> {
  const {
    db,
    t: { stops },
    workspaceId,
  } = tx;
  for (const stop of await db
    .select()
    .from(stops)
    .where(and(eq(stops.workspaceId, workspaceId), or(eq(stops.ticketKey, key), inArray(stops.id, [...stopIds]))))) {
    if (!stop.resolution) await clearStop(tx, context, stop, { resolution: 'closed' });
    const held = stop.held && {
      ...stop.held,
      input: undefined,
      reason: undefined,
      suggestion: withoutWords(stop.held.suggestion),
    };
    await db.update(stops).set({ held }).where(eq(stops.id, stop.id));
  }
}

async function erase(
  tx: Transaction,
  context: Context,
  key: string,
  reason: string,
  traces: Traces,
): Promise<Result<{ versions: number; actions: number }>> {
  const {
    db,
    t: { sessions, tickets, ticketVersions },
    workspaceId,
  } = tx;
  const actions = [];
  for (const id of traces.actionIds) actions.push(await rereadAction(tx, { id, workspaceId }));
  // Settling such a write needs its card.
  const busy = actions.find(({ state }) => HOLDING.includes(state));
  if (busy) return refuseHeld({ ...busy, target: busy.target ?? busy.tool });

  for (const action of actions) await eraseAction(tx, context, key, action);
  await eraseStops(tx, context, key, traces);
  await eraseCases(tx, context, traces, reason);
  for (const session of await db
    .select()
    .from(sessions)
    .where(and(eq(sessions.workspaceId, workspaceId), eq(sessions.ticketKey, key), ne(sessions.state, 'closed')))) {
    await close(tx, context, session, reason);
  }
  const versions = await db
    .update(ticketVersions)
    .set({ title: null, description: '', erasedAt: context.now() })
    .where(
      and(eq(ticketVersions.workspaceId, workspaceId), eq(ticketVersions.key, key), isNull(ticketVersions.erasedAt)),
    )
    .returning({ version: ticketVersions.version });
  await deleteRow(tx, key);
  await db
    .update(tickets)
    .set({ kind: 'removed' })
    .where(and(eq(tickets.workspaceId, workspaceId), eq(tickets.key, key)));
  await forgetRemovedTickets(tx);
  if (versions.length > 0)
    await record(tx, context, { type: 'ticket.erased', data: { key, versions: versions.length, reason } });
  return ok({ versions: versions.length, actions: actions.length });
}

/** Removes a ticket's text from everywhere in the database. Digests stay, so the log still verifies. It cannot be undone. */
export const eraseTicket = command({
  name: 'ticket.erase',
  needs: 'administer',
  input: z.strictObject({ key: idSchema, reason: reasonSchema, keepFiles: z.boolean().default(false) }),
  async run(context, { key: asked, reason, keepFiles }) {
    const { store, workspaceId, dataDir } = context;
    const key = (await findTicketHead(store.reader, workspaceId, asked))?.key;
    if (key === undefined) return refuse('not_found', 'tickets.notFound', { key: echo(asked) });

    const traces = await startTraces(store.reader, workspaceId, key);
    if (traces.quotes(reason)) return refuse('invalid_input', 'audit.reasonQuotes', { field: 'reason' });
    while (await catchUp(store.reader, traces)) await nextTurn();
    // Erasing is no write, so it leaves files alone; and once the cards are blank, nothing can roll them back.
    const files = [...traces.paths].filter((path) => {
      const target = readTarget(sandboxOf(dataDir, workspaceId), path);
      return target.kind === 'text' && traces.quotes(target.text);
    });
    if (files.length > 0 && !keepFiles)
      return refuse('refused', 'audit.filesQuote', { files: echo(files.join(', '), 600) });

    const erased = await store.write(workspaceId, async (tx) => {
      // The search ran without the lock, so what was logged meanwhile is looked at under it.
      while (await catchUp(tx, traces));
      return erase(tx, context, key, reason, traces);
    });
    if (!erased.ok) return erased;
    return (await store.scrub()) ? ok({ key, ...erased.value, files }) : refuse('unavailable', 'audit.notScrubbed');
  },
});
