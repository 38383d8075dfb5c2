import { and, asc, eq, isNull } from 'drizzle-orm';
import { z } from 'zod';
import { param, prepared } from '@/db/query';
import { ok, type Result } from '@/lib/kernel/problem';
import { can, type Role } from '@/lib/kernel/roles';
import { isoTime } from '@/lib/kernel/time';
import { lookup } from './verb';

export interface TokenSummary {
  id: string;
  actorId: string;
  name: string;
  role: Role;
  /** The token's last characters. */
  hint: string;
  createdAt: string;
}

const selectLive = prepared((db, { tokens, actors }) =>
  db
    .select({
      id: tokens.id,
      actorId: actors.id,
      name: actors.name,
      role: actors.role,
      hint: tokens.hint,
      createdAt: tokens.createdAt,
    })
    .from(tokens)
    .innerJoin(actors, eq(actors.id, tokens.actorId))
    .where(and(eq(actors.workspaceId, param('workspaceId')), isNull(tokens.revokedAt)))
    .orderBy(asc(tokens.createdAt), asc(tokens.id)),
);

/** The tokens that work: everyone's for a role that may audit, else the caller's own. */
export const listTokens = lookup({
  name: 'token.list',
  needs: 'hold_tokens',
  input: z.strictObject({}),
  async run({ store, workspaceId, actor }): Promise<Result<TokenSummary[]>> {
    const tokens = await selectLive(store.reader, { workspaceId });
    const visible = tokens.filter(({ actorId }) => actorId === actor.id || can(actor, 'audit'));
    return ok(visible.map((token) => ({ ...token, createdAt: isoTime(token.createdAt) })));
  },
});
