import { and, eq, inArray, ne } from 'drizzle-orm';
import { z } from 'zod';
import { fixed, param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import { command } from '@/lib/access/verb';
import { rereadAction, type ActionRow } from '@/lib/harness/actions';
import { readCard, readDecisions } from '@/lib/harness/cards';
import { close } from '@/lib/harness/session-verbs';
import { rereadSession, type SessionRow } from '@/lib/harness/sessions';
import { findStop, type StopRow } from '@/lib/harness/stops';
import { WAITING } from '@/lib/harness/transitions';
import type { Context } from '@/lib/kernel/context';
import { newId } from '@/lib/kernel/ids';
import { BULK_ACTS, BULK_ACTS_OF, inboxViewSchema, type BulkAct } from '@/lib/kernel/inbox';
import { ok, refuse, type Problem, type Refusal, type Result } from '@/lib/kernel/problem';
import { reasonSchema } from '@/lib/kernel/text';
import { reviseAction } from '@/lib/workflow/revise';
import { runAgain } from '@/lib/workflow/run';
import { endsTheLot } from '@/lib/workflow/ends-the-lot';
import { catchUp } from './follow';
import { isStopId, tabOf, type Item } from './items';
import { placeOf, placeSchema, readItems, type Place } from './query';

/** `gone` is what someone else dealt with meanwhile. */
export type BulkOutcome = 'card' | 'stopped' | 'written' | 'closed' | 'gone';

export interface BulkStep {
  outcomes: Partial<Record<BulkOutcome, number>>;
  /** Left as they were, each with why. */
  refused: { id: string; name: string; problem: Problem }[];
  /** Set when it ended early, because the rest would have fared no better. */
  ended?: Problem;
  /** Where the next call goes on from. */
  next: Place | null;
}

interface Subject {
  session: SessionRow;
  action?: ActionRow;
  stop?: StopRow;
}

/** So many are in hand at once. They share a commit, and other requests get their turn between commits. */
const AT_ONCE = 25;
const STEP_ITEMS = 20 * AT_ONCE;
/** A model takes seconds for each ticket, and the person wants to see progress and be able to stop. */
const STEP_ITEMS_WITH_MODEL = 8;

const selectOtherWaiting = preparedOne((db, { actions }) =>
  db
    .select({ id: actions.id })
    .from(actions)
    .where(and(eq(actions.sessionId, param('sessionId')), inArray(actions.state, WAITING), ne(actions.id, param('id'))))
    .limit(fixed(1)),
);

/** The index only points the way. This is the item as it is now, unless it has left its tab. */
async function readSubject(from: Connection, { id, workspaceId, tab }: Item): Promise<Subject | undefined> {
  if (isStopId(id)) {
    const stop = await findStop(from, id);
    return stop?.resolution === null
      ? { stop, session: await rereadSession(from, workspaceId, stop.sessionId) }
      : undefined;
  }
  const action = await rereadAction(from, { id, workspaceId });
  const session = await rereadSession(from, workspaceId, action.sessionId);
  return tabOf(action, session.state) === tab ? { action, session } : undefined;
}

/** Only the built-in agent's own first answer can be replaced without losing someone's work. */
async function isUntouchedRun(from: Connection, session: SessionRow, action: ActionRow): Promise<boolean> {
  if (session.kind !== 'run' || action.revision > 1) return false;
  return (await readCard(from, action)).note === undefined && (await readDecisions(from, action)).length === 0;
}

/** Running again and closing both end the session, which must take nothing with it that the person did not choose. */
async function refuseEnding(
  from: Connection,
  item: Item,
  { session, stop, action }: Subject,
): Promise<Refusal | undefined> {
  // A forbidden reach or a doubtful write is read by a person, one at a time.
  const cause = stop ?? (await findStop(from, session.stopId));
  if (cause && (cause.reason === 'permission_denied' || cause.actionId !== null))
    return refuse('refused', 'inbox.needsALook');
  if (action && item.tab === 'review' && !(await isUntouchedRun(from, session, action)))
    return refuse('refused', 'inbox.notTheSkills');
  const other = await selectOtherWaiting(from, { sessionId: session.id, id: item.id });
  return other && refuse('refused', 'inbox.sessionInUse');
}

async function act(context: Context, how: BulkAct, item: Item, reason: string): Promise<Result<BulkOutcome>> {
  const { store, workspaceId } = context;
  if (how === 'close') {
    return store.write(workspaceId, async (tx) => {
      const subject = await readSubject(tx, item);
      const refusal = subject && (await refuseEnding(tx, item, subject));
      if (subject && !refusal) await close(tx, context, subject.session, reason);
      return refusal ?? ok(subject ? 'closed' : 'gone');
    });
  }
  const subject = await readSubject(store.reader, item);
  if (!subject) return ok('gone');
  if (how === 'renew') {
    const renewed = await reviseAction(context, { actionId: item.id, fingerprint: subject.action?.fingerprint ?? '' });
    return renewed.ok ? ok('card') : renewed;
  }
  const refusal = await refuseEnding(store.reader, item, subject);
  const ran = refusal ?? (await runAgain(context, { sessionId: subject.session.id, reason }));
  if (!ran.ok) return ran;
  const { outcome, stop } = ran.value.submission;
  if (stop?.reason === 'model_failed') return refuse('unavailable', 'inbox.modelDown');
  return ok(outcome === 'approval_required' ? 'card' : outcome === 'done' ? 'written' : 'stopped');
}

async function nameOf({ store: { reader }, workspaceId }: Context, { id, tool, agent }: Item): Promise<string> {
  const row = isStopId(id) ? await findStop(reader, id) : await rereadAction(reader, { id, workspaceId });
  return row?.ticketKey ?? (tool || agent);
}

/**
 * Runs again, renews or closes the next stretch of a view. Call it again with `next` until there is none.
 * `madeBy` is where the log stood when the person saw the count, so nothing that was asked for since is touched.
 */
export const actInBulk = command({
  name: 'inbox.bulk',
  needs: 'review_in_bulk',
  input: z
    .strictObject({
      view: inboxViewSchema,
      act: z.enum(BULK_ACTS),
      reason: reasonSchema,
      madeBy: z.int(),
      after: placeSchema.optional(),
      limit: z.int().min(1).max(STEP_ITEMS).default(STEP_ITEMS),
    })
    .refine(({ view, act }) => BULK_ACTS_OF[view.tab].includes(act), { error: 'inbox.notInBulk', path: ['act'] }),
  async run(context, { view, act: how, reason, madeBy, after, limit: asked }) {
    const asksModel = how !== 'close' && context.modelOf(context.workspaceId) !== undefined;
    const limit = asksModel ? Math.min(asked, STEP_ITEMS_WITH_MODEL) : asked;
    await catchUp(context);
    const items = await readItems(context, { ...view, sort: 'oldest' }, { after, madeBy, limit });
    const last = items.length === limit ? items.at(-1) : undefined;
    const step: BulkStep = { outcomes: {}, refused: [], next: last ? placeOf(last) : null };

    async function take(item: Item): Promise<void> {
      const result = await act({ ...context, traceId: newId('tr') }, how, item, reason);
      if (result.ok) step.outcomes[result.value] = (step.outcomes[result.value] ?? 0) + 1;
      else if (endsTheLot(result.problem)) step.ended = result.problem;
      else step.refused.push({ id: item.id, name: await nameOf(context, item), problem: result.problem });
    }

    // The first goes alone, so that what would refuse them all is met once.
    for (let from = 0, size = 1; from < items.length && !step.ended; from += size, size = AT_ONCE)
      await Promise.all(items.slice(from, from + size).map(take));
    return ok(step.ended ? { ...step, next: null } : step);
  },
});
