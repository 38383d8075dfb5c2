import { eq } from 'drizzle-orm';
import { z } from 'zod';
import { param, prepared } from '@/db/query';
import type { Connection, Transaction } from '@/db/store';
import { command, forbid, lookup } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { about, ok, refuse } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import { idSchema, reasonSchema } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import { move, type ActionRow } from './actions';
import { presentSession } from './present';
import { createSession, readSession, updateSession, type SessionRow } from './sessions';
import { clearStop, findStop, openStopsIn } from './stops';
import { WAITING } from './transitions';

const withReason = z.strictObject({ sessionId: idSchema, reason: reasonSchema });

const selectActions = prepared((db, { actions }) =>
  db
    .select()
    .from(actions)
    .where(eq(actions.sessionId, param('sessionId'))),
);

export function actionsIn(from: Connection, sessionId: string): Promise<ActionRow[]> {
  return selectActions(from, { sessionId });
}

export const openSession = command({
  name: 'session.open',
  needs: 'propose',
  input: z.strictObject({}),
  run: (context) =>
    context.store.write(context.workspaceId, async (tx) => {
      const session = await createSession(tx, context, 'tools');
      await record(tx, context, { type: 'session.opened', data: { kind: session.kind }, sessionId: session.id });
      return ok(presentSession(session));
    }),
});

export const getSession = lookup({
  name: 'session.get',
  needs: 'read',
  input: z.strictObject({ sessionId: idSchema }),
  async run(context, { sessionId }) {
    const { reader } = context.store;
    const found = await readSession(reader, context, sessionId);
    return found.ok ? ok(presentSession(found.value, await findStop(reader, found.value.stopId))) : found;
  },
});

/** Clears the session's stops without releasing what they held, and lets its agent go on. */
export const resumeSession = command({
  name: 'session.resume',
  needs: 'review',
  input: withReason,
  run: (context, { sessionId, reason }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const found = await readSession(tx, context, sessionId);
      if (!found.ok) return found;
      const session = found.value;
      if (session.state === 'closed')
        return about(refuse('invalid_transition', 'harness.sessionClosed'), { sessionId });
      if (session.state === 'active') return ok(presentSession(session));
      for (const stop of await openStopsIn(tx, sessionId))
        await clearStop(tx, context, stop, { resolution: 'resumed' });
      const resumed: SessionRow = { ...session, state: 'active', stopId: null };
      await updateSession(tx, resumed);
      await record(tx, context, { type: 'session.resumed', data: { reason }, sessionId });
      return ok(presentSession(resumed));
    }),
});

/** Ends a session for good. Its waiting cards and its stops leave the inbox; an `unknown` action stays there. */
export async function close(
  tx: Transaction,
  context: Context,
  session: SessionRow,
  reason: string,
): Promise<SessionRow> {
  for (const action of await actionsIn(tx, session.id)) {
    if (WAITING.includes(action.state)) await move(tx, context, action, 'withdrawn', { why: { id: 'session.closed' } });
  }
  for (const stop of await openStopsIn(tx, session.id)) await clearStop(tx, context, stop, { resolution: 'closed' });
  const closed: SessionRow = { ...session, state: 'closed', stopId: null };
  await updateSession(tx, closed);
  await record(tx, context, { type: 'session.closed', data: { reason }, sessionId: session.id });
  return closed;
}

export const closeSession = command({
  name: 'session.close',
  needs: 'revise',
  input: withReason,
  run: (context, { sessionId, reason }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const found = await readSession(tx, context, sessionId);
      if (!found.ok) return found;
      const session = found.value;
      // Otherwise an agent could clear its own stop.
      if (session.stopId !== null && !can(context.actor, 'review'))
        return about(forbid(context, 'review'), { sessionId });
      const alreadyDone = session.state === 'closed' && session.stopId === null;
      return ok(presentSession(alreadyDone ? session : await close(tx, context, session, reason)));
    }),
});
