import { and, desc, eq, gt, inArray, or } from 'drizzle-orm';
import { z } from 'zod';
import { fixed, param, preparedOne } from '@/db/query';
import type { Connection } from '@/db/store';
import { command } from '@/lib/access/verb';
import type { Context } from '@/lib/kernel/context';
import { LIMITS } from '@/lib/kernel/limits';
import { ok, type Result } from '@/lib/kernel/problem';
import { HOUR_MS } from '@/lib/kernel/time';
import { record } from '@/lib/log/append';
import { createSession, readSession, refuseNoSession, type SessionRow } from './sessions';
import { HOLDING, WAITING } from './transitions';

/** The session that an agent's calls share when its client names none. */
const SHARED = '';

/** After this long with nothing done and nothing open, the shared session's next call begins a new stretch of work. */
export const QUIET_MS = 12 * HOUR_MS;

/** A name of the client's choosing, or the id of a session that the agent has opened. */
export const sessionNameSchema = z
  .string()
  .max(LIMITS.nameChars)
  .refine((name) => /^[\p{L}\p{N}][\p{L}\p{N}_.:-]*$/u.test(name), 'harness.notASessionName')
  .optional();

const selectLatest = preparedOne((db, { sessions }) =>
  db
    .select()
    .from(sessions)
    .where(and(eq(sessions.actorId, param('actorId')), eq(sessions.name, param('name'))))
    .orderBy(desc(sessions.seq))
    .limit(fixed(1)),
);

// Newest first, so that in a busy session the first row settles it.
const selectSignOfLife = preparedOne((db, { actions }) =>
  db
    .select({ id: actions.id })
    .from(actions)
    .where(
      and(
        eq(actions.sessionId, param('id')),
        or(gt(actions.updatedAt, param('since')), inArray(actions.state, [...WAITING, ...HOLDING])),
      ),
    )
    .orderBy(desc(actions.seq))
    .limit(fixed(1)),
);

/** A frozen session stays the current one, however long it takes: only a person ends a freeze. */
async function findCurrent(from: Connection, context: Context, name: string): Promise<SessionRow | undefined> {
  const session = await selectLatest(from, { actorId: context.actor.id, name });
  if (!session || session.state === 'closed') return undefined;
  const since = context.now() - QUIET_MS;
  const mayLapse = name === SHARED && session.state === 'active' && session.createdAt <= since;
  return mayLapse && !(await selectSignOfLife(from, { id: session.id, since })) ? undefined : session;
}

/** The agent's session of this name. One is opened if there is none, or if the last has been closed. */
export async function currentSession(context: Context, name = SHARED): Promise<Result<SessionRow>> {
  const { store, workspaceId, actor } = context;
  if (name.startsWith('ses_')) {
    const named = await readSession(store.reader, context, name);
    return named.ok && named.value.actorId === actor.id ? named : refuseNoSession(name);
  }
  return ok(
    (await findCurrent(store.reader, context, name)) ??
      (await store.write(workspaceId, async (tx) => {
        const raced = await findCurrent(tx, context, name);
        if (raced) return raced;
        const session = await createSession(tx, context, 'tools', undefined, name);
        await record(tx, context, {
          type: 'session.opened',
          data: { kind: session.kind, name: name || undefined },
          sessionId: session.id,
        });
        return session;
      })),
  );
}

/** A client that has just connected does this, so that people can see it arrive before its first call. */
export const enterSession = command({
  name: 'session.open',
  needs: 'propose',
  input: z.strictObject({ session: sessionNameSchema }),
  run: (context, { session }) => currentSession(context, session),
});
