import { and, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { inserter, param, preparedOne } from '@/db/query';
import { COMMAND_LINE, type Context, type Core } from '@/lib/kernel/context';
import { sha256 } from '@/lib/kernel/digest';
import { newId, newSecret } from '@/lib/kernel/ids';
import { ok, refuse, type Result } from '@/lib/kernel/problem';
import { can, ROLES } from '@/lib/kernel/roles';
import { fold } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import { actorNameSchema, createActor, findActorByName } from './actors';
import { contextFor } from './context';
import { command, forbid } from './verb';

const HINT_CHARS = 4;

const insertToken = inserter('tokens');
const selectHolder = preparedOne((db, { tokens, actors }) =>
  db
    .select({ id: actors.id, name: actors.name, role: actors.role, workspaceId: actors.workspaceId })
    .from(tokens)
    .innerJoin(actors, eq(actors.id, tokens.actorId))
    .where(and(eq(tokens.digest, param('digest')), isNull(tokens.revokedAt), isNull(actors.removedAt))),
);

/** The token decides the actor and the workspace. It is looked up each time, so revoking holds for the next request. */
export async function authenticateToken(core: Core, token: string | undefined): Promise<Result<Context>> {
  if (!token) return refuse('unauthenticated', 'access.noToken');
  const holder = await selectHolder(core.store.reader, { digest: sha256(token) });
  if (!holder) return refuse('unauthenticated', 'access.unknownToken');
  return ok(contextFor(core, { id: holder.id, name: holder.name, role: holder.role }, holder.workspaceId));
}

/** Makes a token, and its actor if the name is new. Only the token's digest is kept. */
export const createToken = command({
  name: 'token.create',
  needs: 'hold_tokens',
  input: z.strictObject({ name: actorNameSchema, role: z.enum(ROLES) }),
  async run(context, { name, role }) {
    if (role === 'learner') return refuse('invalid_input', 'access.noLearnerTokens', { field: 'role' });
    const { actor: caller } = context;
    const forSelf = fold(name) === fold(caller.name) && caller.role !== 'agent';
    if (!forSelf && !can(caller, 'administer')) return forbid(context, 'administer');

    return context.store.write(context.workspaceId, async (tx) => {
      const existing = await findActorByName(tx, tx.workspaceId, name);
      // Such a token would act, and could decide, in someone else's name.
      const actsAsPerson = can({ role }, 'review') || can({ role }, 'teach') || Boolean(existing?.userId);
      if (actsAsPerson && !forSelf && caller.id !== COMMAND_LINE.id)
        return refuse('forbidden', 'access.tokenForAnother', { name });
      if (existing?.removedAt)
        return refuse('invalid_input', 'access.nameRemoved', { field: 'name', name: existing.name });
      if (existing && existing.role !== role) {
        return refuse('invalid_input', 'access.otherRole', { field: 'role', name: existing.name, role: existing.role });
      }

      const actor = existing ?? (await createActor(tx, context, { name, role }));
      const token = newSecret();
      const id = newId('tok');
      const hint = token.slice(-HINT_CHARS);
      await insertToken(tx, {
        id,
        digest: sha256(token),
        actorId: actor.id,
        hint,
        createdAt: context.now(),
        revokedAt: null,
      });
      const seq = await record(tx, context, { type: 'token.created', data: { id, name: actor.name } });
      return ok({ id, token, name: actor.name, seq });
    });
  },
});
