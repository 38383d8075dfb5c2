import { and, eq } from 'drizzle-orm';
import { z } from 'zod';
import { param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import { lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { digestOf } from '@/lib/kernel/digest';
import { LIMITS } from '@/lib/kernel/limits';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import type { Card, StopResolution } from '@/lib/kernel/records';
import { idSchema } from '@/lib/kernel/text';
import { EVERYTHING, waitFor } from '@/lib/log/tail';
import { maySee, readAction } from './actions';
import { upToDate } from './expire';
import { loadSubmission } from './keys';
import { stoppedSubmission, type Action, type Submission } from './present';
import { findStop, type StopRow } from './stops';
import { waitForAction } from './wait';

/** Where a request stands, for a caller who keeps nothing but the id that it was given. */
export interface Standing extends Submission {
  /** The id of the action, or of the stop if there is no action. */
  id: string;
  /** How a person dealt with a stop that led to no action. */
  cleared?: StopResolution;
  /** The action's input is no longer what was first asked for. */
  edited?: boolean;
  /** It had ended before this call, which therefore did nothing. */
  endedEarlier?: boolean;
}

export const waitSchema = z.number().min(0).max(LIMITS.waitSeconds).default(LIMITS.waitSeconds);

const selectFirstCard = preparedOne((db, { cards }) =>
  db
    .select({ body: cards.body })
    .from(cards)
    .where(and(eq(cards.actionId, param('id')), eq(cards.revision, 1))),
);

async function wasEdited(from: Connection, { id, revision, input }: Action): Promise<boolean> {
  const first = revision > 1 ? await selectFirstCard(from, { id }) : undefined;
  return first !== undefined && digestOf((JSON.parse(first.body) as Card).input) !== digestOf(input);
}

export function isStopId(id: string): boolean {
  return id.startsWith('stp_');
}

export async function readStop(context: Context, id: string): Promise<Result<StopRow>> {
  const stop = await findStop(context.store.reader, id);
  return stop?.workspaceId === context.workspaceId && maySee(context, stop.actorId)
    ? ok(stop)
    : refuse('not_found', 'harness.noSuchAction', { id: echo(id) });
}

async function awaitStop(context: Context, id: string, seconds: number): Promise<Result<Standing>> {
  const startedMs = performance.now();
  const found = await waitFor(context, {
    topic: EVERYTHING,
    limitMs: seconds * 1000,
    read: () => readStop(context, id),
    settled: (stop) => !stop.ok || stop.value.resolution !== null,
  });
  if (!found.ok) return found;
  const { actionId, resolution } = found.value;
  if (!actionId) return ok({ ...stoppedSubmission(found.value), id, cleared: resolution ?? undefined });
  return standingOf(context, actionId, Math.max(0, seconds - (performance.now() - startedMs) / 1000));
}

/** Waits up to `seconds` for a stop to be cleared, and for an action to be decided and applied. */
export async function standingOf(context: Context, id: string, seconds: number): Promise<Result<Standing>> {
  if (isStopId(id)) return awaitStop(context, id, seconds);
  const { reader } = context.store;
  const found = await readAction(reader, context, id);
  if (!found.ok) return found;
  if (seconds > 0 && found.value.state === 'pending')
    context.onProgress?.({ progress: 0, message: `Waiting for a person to decide on ${id}.` });
  const action = await waitForAction(context, await upToDate(context, found.value), ['pending', 'applying'], seconds);
  const submission = await loadSubmission(reader, action);
  return ok({ ...submission, id, edited: submission.action && (await wasEdited(reader, submission.action)) });
}

export const awaitStanding = lookup({
  name: 'action.get',
  needs: 'read',
  input: z.strictObject({ actionId: idSchema, wait: waitSchema }),
  run: (context, { actionId, wait }) => standingOf(context, actionId, wait),
});
