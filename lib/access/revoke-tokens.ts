import { and, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { param, prepared, preparedOne } from '@/db/query';
import type { Transaction } from '@/db/store';
import type { Context } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse } from '@/lib/kernel/problem';
import { can } from '@/lib/kernel/roles';
import { idSchema } from '@/lib/kernel/text';
import { record } from '@/lib/log/append';
import type { ActorRow } from './actors';
import { command } from './verb';

const selectToken = preparedOne((db, { tokens, actors }) =>
  db
    .select({ actorId: actors.id, name: actors.name, revokedAt: tokens.revokedAt })
    .from(tokens)
    .innerJoin(actors, eq(actors.id, tokens.actorId))
    .where(and(eq(tokens.id, param('id')), eq(actors.workspaceId, param('workspaceId')))),
);
const selectLiveOfActor = prepared((db, { tokens }) =>
  db
    .select({ id: tokens.id })
    .from(tokens)
    .where(and(eq(tokens.actorId, param('actorId')), isNull(tokens.revokedAt))),
);
const updateRevoked = prepared((db, { tokens }) =>
  db
    .update(tokens)
    .set({ revokedAt: param('now') })
    .where(eq(tokens.id, param('id'))),
);

async function revoke(tx: Transaction, context: Context, id: string, name: string): Promise<void> {
  await updateRevoked(tx, { id, now: context.now() });
  await record(tx, context, { type: 'token.revoked', data: { id, name } });
}

export async function revokeTokensOf(tx: Transaction, context: Context, actor: ActorRow): Promise<void> {
  for (const { id } of await selectLiveOfActor(tx, { actorId: actor.id })) await revoke(tx, context, id, actor.name);
}

/** Anyone revokes their own tokens, and an admin anyone's. */
export const revokeToken = command({
  name: 'token.revoke',
  needs: 'hold_tokens',
  input: z.strictObject({ id: idSchema }),
  run: (context, { id }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const token = await selectToken(tx, { id, workspaceId: tx.workspaceId });
      if (!token || (token.actorId !== context.actor.id && !can(context.actor, 'administer'))) {
        return refuse('not_found', 'people.noToken', { id: echo(id) });
      }
      if (token.revokedAt === null) await revoke(tx, context, id, token.name);
      return ok({ id, name: token.name });
    }),
});
