import { and, eq, isNull } from 'drizzle-orm';
import type { Context } from '@/lib/kernel/context';
import { can } from '@/lib/kernel/roles';

/** Who there is for a policy to speak of. */
export interface Members {
  names: string[];
  agents: string[];
  /** How many people can approve. */
  reviewers: number;
}

export async function readMembers({ store, workspaceId }: Context): Promise<Members> {
  const { db, t } = store.reader;
  const members = await db
    .select({ name: t.actors.name, role: t.actors.role })
    .from(t.actors)
    .where(and(eq(t.actors.workspaceId, workspaceId), isNull(t.actors.removedAt)));
  return {
    names: members.map(({ name }) => name),
    agents: members.filter(({ role }) => role === 'agent').map(({ name }) => name),
    reviewers: members.filter((member) => can(member, 'review')).length,
  };
}
