import { and, eq } from 'drizzle-orm';
import { inserter, param, preparedOne } from '@/db/query';
import type { Row } from '@/db/schema';
import type { Connection, Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { LIMITS } from '@/lib/kernel/limits';
import { about, ok, refuse, type Result } from '@/lib/kernel/problem';
import { anyText } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import type { EventData } from '@/lib/log/events';
import { rereadAction, type ActionRow } from './actions';
import { loadAction, stoppedSubmission, submissionOf, type Submission } from './present';
import { findStop, openStopsIn } from './stops';

export type KeyRow = Row<'idempotencyKeys'>;

export interface Submitted {
  submission: Submission;
  replayed: boolean;
}

export function callDigestOf({ verb, request }: { verb: string; request: object }): string {
  return digestOf({ verb, request });
}

/** Optional in the schema, because a missing key has a problem code of its own. */
export const idempotencyKeySchema = anyText(LIMITS.idempotencyKeyChars).optional();

export const insertKey = inserter('idempotencyKeys');

const selectKey = preparedOne((db, { idempotencyKeys: keys }) =>
  db
    .select()
    .from(keys)
    .where(
      and(eq(keys.workspaceId, param('workspaceId')), eq(keys.key, param('key')), eq(keys.actorId, param('actorId'))),
    ),
);

/** Keys belong to the actor that used them, and never expire. */
export function findKey(
  from: Connection,
  key: Pick<KeyRow, 'workspaceId' | 'actorId' | 'key'>,
): Promise<KeyRow | undefined> {
  return selectKey(from, key);
}

export async function loadSubmission(from: Connection, action: ActionRow): Promise<Submission> {
  const stop = (await openStopsIn(from, action.sessionId)).find(({ actionId }) => actionId === action.id);
  return submissionOf(await loadAction(from, action), stop);
}

/** The answer to a key that has been used: the first Submission as it stands now. It can create nothing. */
async function answerKey(from: Connection, known: KeyRow, callDigest: string): Promise<Result<Submission>> {
  const stop = await findStop(from, known.stopId);
  // A stop that a person has released has an action by now.
  const actionId = known.actionId ?? stop?.actionId ?? undefined;
  if (known.callDigest !== callDigest) {
    return about(refuse('idempotency_mismatch', 'harness.keyReused', { key: known.key }), {
      sessionId: known.sessionId,
      actionId,
    });
  }
  if (actionId)
    return ok(await loadSubmission(from, await rereadAction(from, { id: actionId, workspaceId: known.workspaceId })));
  if (!stop) throw new Error(`The key of session ${known.sessionId} leads to neither an action nor a stop.`);
  return ok(stoppedSubmission(stop));
}

/** Answers a key that has been used, and logs that. Agents and reviewers alike come through here. */
export async function replay(
  tx: Transaction,
  context: Context,
  known: KeyRow,
  callDigest: string,
  seen?: Omit<EventData['key.replayed'], 'idempotencyKey'>,
): Promise<Result<Submitted>> {
  const answer = await answerKey(tx, known, callDigest);
  if (!answer.ok) return answer;
  await record(tx, context, {
    type: 'key.replayed',
    data: { idempotencyKey: known.key, ...seen },
    sessionId: known.sessionId,
    actionId: answer.value.action?.id,
  });
  return ok({ submission: answer.value, replayed: true });
}
