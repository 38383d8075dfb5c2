import { z } from 'zod';
import type { Connection } from '@/db/store';
import { command, lookup } from '@/lib/access/verb';
import { rereadAction, type ActionRow } from '@/lib/harness/actions';
import { readCard } from '@/lib/harness/cards';
import { callDigestOf, findKey, replay, type KeyRow } from '@/lib/harness/keys';
import { presentAction, stoppedSubmission, submissionOf, type Submission } from '@/lib/harness/present';
import { inspectTarget } from '@/lib/harness/recover';
import { rereadSession, type SessionRow } from '@/lib/harness/sessions';
import { findStop } from '@/lib/harness/stops';
import type { Context } from '@/lib/kernel/context';
import { toolInputSchema } from '@/lib/kernel/json';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Problem, type Result } from '@/lib/kernel/problem';
import { ACTION_STATES, type Card, type HeldRequest } from '@/lib/kernel/records';
import { unchecked } from '@/lib/kernel/suggestion';
import { LIMITS } from '@/lib/kernel/limits';
import { anyText, fold, idSchema } from '@/lib/kernel/text';
import { recordRefusal } from '@/lib/log/append';
import type { LogEvent } from '@/lib/log/events';
import { readEventsOfAction } from '@/lib/log/read';

const keyFields = { key: anyText(LIMITS.idempotencyKeyChars), actorId: idSchema };

/** What a key has led to so far. */
export interface Effects {
  /** How many times the log says that its write was made. */
  count: number;
  target?: string;
  /** Of the target as it is on disk; `null` if there is no such file. */
  digest?: string | null;
}

export interface KeyHistory {
  key: KeyRow;
  session: SessionRow;
  /** The call as its agent made it. It is missing once its text has been erased. */
  call?: { verb: string; request: object };
  /** That call's request with one thing changed, for a reviewer to try the key with. */
  changed: object;
  actionId?: string | null;
  first: Submission;
  effects: Effects;
}

/** Only a digest of the call is kept with its key, so the call is put together again from its first card or its stop. */
function callOf(
  session: SessionRow,
  { tool, input, ticket, suggestion, undoes }: Card | HeldRequest,
): NonNullable<KeyHistory['call']> {
  if (undoes) return { verb: 'action.rollback', request: { actionId: undoes } };
  if (!ticket) return { verb: 'tool.call', request: { tool, input } };
  if (session.kind === 'run' || !suggestion) return { verb: 'ticket.run', request: { key: ticket.key } };
  return {
    verb: 'ticket.suggest',
    request: { key: ticket.key, ticketVersion: ticket.version, ...unchecked(suggestion) },
  };
}

function withOneChange(request: object): object {
  const fields = Object.entries(request);
  const [name, value] = fields.find(([each]) => each === 'recommendation' || each === 'input') ?? fields.at(-1) ?? [];
  return {
    ...request,
    [String(name)]: typeof value === 'object' && value ? withOneChange(value as object) : `${String(value)} (changed)`,
  };
}

/** As in a run or a suggestion, a ticket's key is the same in any letter case. */
function digestOfCall({ verb, request }: { verb: string; request: object }): string {
  return callDigestOf({
    verb,
    request: 'key' in request && typeof request.key === 'string' ? { ...request, key: fold(request.key) } : request,
  });
}

async function firstAnswer(
  from: Connection,
  action: ActionRow,
  events: LogEvent[],
): Promise<{ card: Card; first: Submission }> {
  const requested = events.find((event) => event.type === 'action.requested');
  if (requested?.type !== 'action.requested') throw new Error(`The log has no request for action ${action.id}.`);
  const { fingerprint } = requested.data;
  const card = await readCard(from, { id: action.id, revision: 1, fingerprint });
  // An automatic write answered only once it had ended.
  const ended = events.flatMap(({ type }) => ACTION_STATES.filter((state) => type === `action.${state}`))[0];
  const state = requested.data.state === 'applying' ? (ended ?? 'applying') : requested.data.state;
  return {
    card,
    first: submissionOf(
      presentAction(
        {
          ...action,
          state,
          fingerprint,
          revision: 1,
          cause: null,
          result: state === 'done' || state === 'failed' ? action.result : null,
        },
        card,
        [],
      ),
    ),
  };
}

async function effectsOf(context: Context, actionId: string | null | undefined): Promise<Effects> {
  if (!actionId) return { count: 0 };
  const { reader } = context.store;
  const card = await readCard(reader, await rereadAction(reader, { id: actionId, workspaceId: context.workspaceId }));
  const done = (await readEventsOfAction(reader, actionId)).filter(({ type }) => type === 'action.done');
  return {
    count: card.scope.length > 0 ? done.length : 0,
    target: card.outside ? undefined : card.scope[0],
    digest: (await inspectTarget(context, card))?.digest,
  };
}

async function readHistory(context: Context, asked: { key: string; actorId: string }): Promise<Result<KeyHistory>> {
  const {
    store: { reader },
    workspaceId,
  } = context;
  const key = await findKey(reader, { workspaceId, key: asked.key, actorId: asked.actorId });
  if (!key) return refuse('not_found', 'workflow.noSuchKey', { key: echo(asked.key) });
  const session = await rereadSession(reader, workspaceId, key.sessionId);
  const stop = await findStop(reader, key.stopId);
  const { card, first } = key.actionId
    ? await firstAnswer(
        reader,
        await rereadAction(reader, { id: key.actionId, workspaceId }),
        await readEventsOfAction(reader, key.actionId),
      )
    : { card: stop?.held, first: stop && stoppedSubmission(stop) };
  if (!card || !first) throw new Error(`The key of session ${key.sessionId} leads to neither an action nor a stop.`);
  const call = callOf(session, card);
  const actionId = key.actionId ?? stop?.actionId;
  return ok({
    key,
    session,
    first,
    actionId,
    changed: withOneChange(call.request),
    call: digestOfCall(call) === key.callDigest ? call : undefined,
    effects: await effectsOf(context, actionId),
  });
}

export const getKey = lookup({ name: 'key.get', needs: 'audit', input: z.strictObject(keyFields), run: readHistory });

export interface Replayed {
  before: Effects;
  after: Effects;
  /** What the agent would get: the Submission, or the problem. */
  answer: { submission: Submission } | { problem: Problem };
}

const name = 'key.replay';

/** Sends a key through the look-up that its agent would meet, and no further, so it can create nothing. */
export const replayKey = command({
  name,
  needs: 'review',
  input: z.strictObject({ ...keyFields, request: toolInputSchema.optional() }),
  async run(context, { request, ...asked }) {
    const found = await readHistory(context, asked);
    if (!found.ok) return found;
    const { key, session, call, actionId, effects: before } = found.value;
    const tried = request ? { verb: call?.verb ?? name, request: request as object } : call;
    const callDigest = tried ? digestOfCall(tried) : key.callDigest;

    const result = await context.store.write(context.workspaceId, async (tx) => {
      const answer = await replay(tx, context, key, callDigest, {
        owner: session.actorName,
        effects: before.count,
        targetDigest: before.digest,
      });
      return answer.ok ? answer : recordRefusal(tx, context, name, answer);
    });
    const replayed: Replayed = {
      before,
      after: await effectsOf(context, actionId),
      answer: result.ok ? { submission: result.value.submission } : { problem: result.problem },
    };
    return ok(replayed);
  },
});
