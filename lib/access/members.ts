import { and, asc, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { param, prepared } from '@/db/query';
import type { Transaction } from '@/db/store';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse, type Refusal, type Result } from '@/lib/kernel/problem';
import { can, type Role } from '@/lib/kernel/roles';
import { idSchema } from '@/lib/kernel/text';
import { isoTime } from '@/lib/kernel/time';
import { record } from '@/lib/log/append';
import { countBrowserAdmins, deleteAccount } from './accounts';
import { findActor, type ActorRow } from './actors';
import { revokeLinks } from './links';
import { PERSON_ROLES } from './offered-roles';
import { revokeTokensOf } from './revoke-tokens';
import { command, lookup } from './verb';

/** An actor that has not been removed. */
export interface Member {
  id: string;
  name: string;
  role: Role;
  /** Only someone who signs in has one. The others act through tokens alone. */
  email?: string;
  createdAt: string;
}

const selectMembers = prepared((db, { actors, authUsers }) =>
  db
    .select({
      id: actors.id,
      name: actors.name,
      role: actors.role,
      email: authUsers.email,
      createdAt: actors.createdAt,
    })
    .from(actors)
    .leftJoin(authUsers, eq(authUsers.id, actors.userId))
    .where(and(eq(actors.workspaceId, param('workspaceId')), isNull(actors.removedAt)))
    .orderBy(asc(actors.foldedName)),
);
const updateRole = prepared((db, { actors }) =>
  db
    .update(actors)
    .set({ role: param('role') })
    .where(eq(actors.id, param('id'))),
);
const updateRemoved = prepared((db, { actors }) =>
  db
    .update(actors)
    .set({ removedAt: param('now'), userId: null })
    .where(eq(actors.id, param('id'))),
);

async function refuseLastAdmin(tx: Transaction, { name, role, userId }: ActorRow): Promise<Refusal | undefined> {
  const isLast = role === 'admin' && userId !== null && (await countBrowserAdmins(tx, tx.workspaceId)) === 1;
  return isLast ? refuse('invalid_transition', 'people.lastAdmin', { name }) : undefined;
}

export const listMembers = lookup({
  name: 'actor.list',
  needs: 'audit',
  input: z.strictObject({}),
  async run({ store, workspaceId }): Promise<Result<Member[]>> {
    const rows = await selectMembers(store.reader, { workspaceId });
    return ok(rows.map((row) => ({ ...row, email: row.email ?? undefined, createdAt: isoTime(row.createdAt) })));
  },
});

export const changeRole = command({
  name: 'actor.change_role',
  needs: 'administer',
  input: z.strictObject({ id: idSchema, role: z.enum(PERSON_ROLES) }),
  run: (context, { id, role }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const actor = await findActor(tx, tx.workspaceId, id);
      if (!actor || actor.removedAt !== null) return refuse('not_found', 'people.noActor', { id: echo(id) });
      const { name } = actor;
      // An admin could otherwise make a program's token, promote it, and approve a second time with it.
      if (!actor.userId) return refuse('invalid_transition', 'people.roleIsFixed', { name });
      if (actor.role === role) return ok({ id, role });
      const lastAdmin = await refuseLastAdmin(tx, actor);
      if (lastAdmin) return lastAdmin;

      await updateRole(tx, { id, role });
      await record(tx, context, { type: 'actor.role_changed', data: { id, name, from: actor.role, role } });
      if (!can({ role }, 'administer')) await revokeLinks(tx, context, ({ createdById }) => createdById === id);
      return ok({ id, role });
    }),
});

/** Ends every way in that a person or an agent has. The row stays, so that nobody else takes their name in the log. */
export const removeMember = command({
  name: 'actor.remove',
  needs: 'administer',
  input: z.strictObject({ id: idSchema }),
  run: (context, { id }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const actor = await findActor(tx, tx.workspaceId, id);
      if (!actor) return refuse('not_found', 'people.noActor', { id: echo(id) });
      if (actor.removedAt !== null) return ok({ id });
      const lastAdmin = await refuseLastAdmin(tx, actor);
      if (lastAdmin) return lastAdmin;

      await updateRemoved(tx, { id, now: context.now() });
      if (actor.userId) await deleteAccount(tx, actor.userId);
      await record(tx, context, { type: 'actor.removed', data: { id, name: actor.name } });
      await revokeTokensOf(tx, context, actor);
      await revokeLinks(tx, context, ({ createdById, actorId }) => createdById === id || actorId === id);
      return ok({ id });
    }),
});
