import { and, desc, eq, isNotNull, sql } from 'drizzle-orm';
import { z } from 'zod';
import { fixed, param, preparedOne } from '@/db/query';
import { command } from '@/lib/access/verb';
import { readAction } from '@/lib/harness/actions';
import { callTool } from '@/lib/harness/call-tool';
import { readCard } from '@/lib/harness/cards';
import { checkTotals } from '@/lib/harness/charges';
import { currentSession, sessionNameSchema } from '@/lib/harness/current-session';
import { checkExposure } from '@/lib/harness/exposure';
import { findKey, replay, type KeyRow, type Submitted } from '@/lib/harness/keys';
import { proposeCall } from '@/lib/harness/proposal';
import type { SessionRow } from '@/lib/harness/sessions';
import { readStop, standingOf, waitSchema, type Standing } from '@/lib/harness/standing';
import { findStop } from '@/lib/harness/stops';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import type { ActionState, Card, HeldRequest } from '@/lib/kernel/records';
import { unchecked } from '@/lib/kernel/suggestion';
import { fold, idSchema, reasonSchema } from '@/lib/kernel/text';
import type { Json } from '@/lib/kernel/tool';
import { permitInput } from '@/lib/policy/permit';
import { ownPolicy } from '@/lib/policy/policy';
import { reviseAction } from './revise';
import { postSuggestion } from './suggest';

// For callers that have no idempotency key. The server derives one from the session and the request, and a repeat's
// from the action that it repeats, so joining is as durable and as safe under concurrency as any other replay.

type Send = (idempotencyKey?: string) => Promise<Result<Submitted>>;

const callerFields = { session: sessionNameSchema, wait: waitSchema };

const selectRevisedToThis = preparedOne((db, { actions }) =>
  db
    .select({ key: actions.idempotencyKey })
    .from(actions)
    // Wrapping the session keeps the planner on the digest's index.
    .where(
      and(
        eq(actions.requestDigest, param('requestDigest')),
        eq(sql`${actions.sessionId} || ''`, param('sessionId')),
        isNotNull(actions.idempotencyKey),
      ),
    )
    .orderBy(desc(actions.seq))
    .limit(fixed(1)),
);

function keyIn(session: SessionRow, requestDigest: string): string {
  return `${session.id}:${requestDigest.slice(0, 32)}`;
}

function keyOfRepeat(id: string): string {
  return `repeat:${id}`;
}

function usedKey({ store, workspaceId, actor }: Context, key: string): Promise<KeyRow | undefined> {
  return findKey(store.reader, { workspaceId, actorId: actor.id, key });
}

/** Follows a request through its repeats. A stop that a person has resumed from is over, and the request starts afresh. */
async function latestOf(context: Context, key: string): Promise<{ known?: KeyRow; freeKey: string }> {
  let known: KeyRow | undefined;
  let freeKey = key;
  for (let row = await usedKey(context, key); row; row = await usedKey(context, freeKey)) {
    const stop = await findStop(context.store.reader, row.stopId);
    freeKey = keyOfRepeat(row.actionId ?? stop?.actionId ?? row.stopId ?? '');
    known = stop?.resolution === 'resumed' ? undefined : row;
  }
  return { known, freeKey };
}

/** A suggestion gets a session of its own, so without this it would be a way past a freeze. */
async function unlessFrozen(context: Context, session: SessionRow, send: Send, key?: string): ReturnType<Send> {
  const stop = session.state === 'frozen' ? await findStop(context.store.reader, session.stopId) : undefined;
  return stop
    ? about(refuse('frozen', 'harness.frozenByStop', { stop: stop.id }), { sessionId: session.id, cause: stop.why })
    : send(key);
}

function rejoin(context: Context, known: KeyRow): ReturnType<Send> {
  return context.store.write(context.workspaceId, (tx) => replay(tx, context, known, known.callDigest));
}

async function follow(context: Context, sent: Result<Submitted>, wait: number): Promise<Result<Standing>> {
  if (!sent.ok) return sent;
  const { submission, replayed } = sent.value;
  const id = submission.action?.id ?? submission.stop?.id ?? '';
  const open = submission.outcome === 'approval_required';
  if (!open && !replayed) return ok({ ...submission, id });
  const standing = await standingOf(context, id, open ? wait : 0);
  return standing.ok ? ok({ ...standing.value, endedEarlier: !open }) : standing;
}

async function join(context: Context, session: SessionRow, key: string, send: Send): ReturnType<Send> {
  const { known, freeKey } = await latestOf(context, key);
  return known ? rejoin(context, known) : unlessFrozen(context, session, send, freeKey);
}

async function readsUnasked(context: Context, tool: string, input: Json): Promise<boolean> {
  const { store, actor } = context;
  const grant = (await ownPolicy(context)).grants.get(tool);
  if (grant?.tool.effect !== 'read' || grant.tier !== 'auto') return false;
  const ruling = permitInput(grant, input);
  if (!ruling.ok || ruling.value.rule) return false;
  const totals = await checkTotals(store.reader, context, ruling.value.charges, { actorId: actor.id });
  const receipts = [await checkExposure(store.reader, grant, actor.id), ...(totals.ok ? totals.value : [])];
  return receipts.every((receipt) => receipt?.verdict !== 'warn');
}

/** A read that needs nobody is never joined: its caller wants what is there now. */
async function keyOfCall(
  context: Context,
  session: SessionRow,
  tool: string,
  input: Json,
): Promise<string | undefined> {
  if (await readsUnasked(context, tool, input)) return undefined;
  const { requestDigest } = proposeCall(tool, input);
  const key = keyIn(session, requestDigest);
  if (await usedKey(context, key)) return key;
  // An edit or an answer may have turned another request into this one.
  return (await selectRevisedToThis(context.store.reader, { requestDigest, sessionId: session.id }))?.key ?? key;
}

/** Calls a tool, or joins the same call in this session, and waits for how it ends. */
export const joinCall = command({
  name: 'tool.call',
  needs: 'propose',
  input: callTool.input.pick({ tool: true, input: true, reason: true }).extend(callerFields),
  async run(context, { session: name, wait, ...call }) {
    const found = await currentSession(context, name);
    if (!found.ok) return found;
    const session = found.value;
    const send: Send = (idempotencyKey) => callTool(context, { ...call, sessionId: session.id, idempotencyKey });
    const key = await keyOfCall(context, session, call.tool, call.input);
    return follow(
      context,
      await (key ? join(context, session, key, send) : unlessFrozen(context, session, send)),
      wait,
    );
  },
});

/** Posts a suggestion, or joins the same one from this session, and waits for how it ends. */
export const joinSuggestion = command({
  name: 'ticket.suggest',
  needs: 'propose',
  cost: { takes: 'ticket' },
  input: postSuggestion.input.omit({ idempotencyKey: true }).extend(callerFields),
  async run(context, { session: name, wait, ...request }) {
    const found = await currentSession(context, name);
    if (!found.ok) return found;
    const key = keyIn(found.value, digestOf({ ...request, key: fold(request.key) }));
    const send: Send = (idempotencyKey) => postSuggestion(context, { ...request, idempotencyKey });
    return follow(context, await join(context, found.value, key, send), wait);
  },
});

/** These have ended, and the harness knows how. Any other is still open, so asking again only joins it. */
const REPEATABLE: ActionState[] = ['done', 'failed', 'rejected', 'withdrawn', 'rolled_back', 'taken_over'];

async function requestOf(context: Context, { id, action }: Standing): Promise<Card | HeldRequest | undefined> {
  if (action) return readCard(context.store.reader, action);
  const stop = await readStop(context, id);
  return (stop.ok && stop.value.held) || undefined;
}

function senderOf(context: Context, session: SessionRow, request: Card | HeldRequest, reason: string): Send {
  const { tool, input = {}, ticket, suggestion } = request;
  return (idempotencyKey) =>
    ticket && suggestion
      ? postSuggestion(context, {
          key: ticket.key,
          ticketVersion: ticket.version,
          ...unchecked(suggestion),
          idempotencyKey,
        })
      : callTool(context, { tool, input, reason, sessionId: session.id, idempotencyKey });
}

/** Asks once more for what an action asked, through every gate again. Asking twice for one repeat makes one. */
export const repeatRequest = command({
  name: 'action.repeat',
  needs: 'propose',
  input: z.strictObject({ actionId: idSchema, reason: reasonSchema, ...callerFields }),
  async run(context, { actionId, reason, session: name, wait }): Promise<Result<Standing>> {
    const found = await standingOf(context, actionId, 0);
    if (!found.ok) return found;
    const { id, action, cleared } = found.value;
    if (action?.state === 'expired' || action?.state === 'stale') {
      const renewed = await reviseAction(context, { actionId: id, fingerprint: action.fingerprint, note: reason });
      const now = await readAction(context.store.reader, context, id);
      // Someone else's renewal, made meanwhile, will do as well.
      return renewed.ok || (now.ok && now.value.revision > action.revision) ? standingOf(context, id, wait) : renewed;
    }
    if (action ? !REPEATABLE.includes(action.state) : !cleared) return standingOf(context, id, action ? wait : 0);

    const request = await requestOf(context, found.value);
    if (!request || 'erased' in request || (request.ticket && !request.suggestion))
      return refuse('invalid_transition', 'harness.nothingToRepeat', { id });
    const session = await currentSession(context, name);
    if (!session.ok) return session;
    const send = senderOf(context, session.value, request, reason);
    return follow(context, await join(context, session.value, keyOfRepeat(id), send), wait);
  },
});
