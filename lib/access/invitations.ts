import { z } from 'zod';
import { COMMAND_LINE } from '@/lib/kernel/context';
import { echo } from '@/lib/kernel/parse';
import { ok, refuse } from '@/lib/kernel/problem';
import type { Role } from '@/lib/kernel/roles';
import { idSchema } from '@/lib/kernel/text';
import { isoTime } from '@/lib/kernel/time';
import { findActor } from './actors';
import { createLink, findLink, readOpenLinks, revokeLinks } from './links';
import { PERSON_ROLES } from './offered-roles';
import { command, lookup } from './verb';

export interface Invitation {
  id: string;
  role: Role;
  inviter: string;
  createdAt: string;
  expiresAt: string;
}

/** A link by which one person joins with this role. */
export const createInvitation = command({
  name: 'invitation.create',
  needs: 'administer',
  input: z.strictObject({ role: z.enum(PERSON_ROLES) }),
  run: (context, { role }) =>
    context.store.write(context.workspaceId, async (tx) =>
      ok(await createLink(tx, context, { kind: 'invitation', role })),
    ),
});

export const listInvitations = lookup({
  name: 'invitation.list',
  needs: 'audit',
  input: z.strictObject({}),
  async run(context) {
    const { reader } = context.store;
    const invitations: Invitation[] = [];
    for (const { id, kind, role, createdById, createdAt, expiresAt } of await readOpenLinks(reader, context)) {
      if (kind !== 'invitation') continue;
      const { name } = (await findActor(reader, context.workspaceId, createdById)) ?? COMMAND_LINE;
      invitations.push({ id, role, inviter: name, createdAt: isoTime(createdAt), expiresAt: isoTime(expiresAt) });
    }
    return ok(invitations);
  },
});

export const revokeInvitation = command({
  name: 'invitation.revoke',
  needs: 'administer',
  input: z.strictObject({ id: idSchema }),
  run: (context, { id }) =>
    context.store.write(context.workspaceId, async (tx) => {
      const link = await findLink(tx, tx.workspaceId, id);
      if (link?.kind !== 'invitation') return refuse('not_found', 'people.noInvitation', { id: echo(id) });
      // Success here would tell the admin that nobody got in.
      if (link.actorId) return refuse('invalid_transition', 'people.invitationUsed');
      await revokeLinks(tx, context, (open) => open.id === id);
      return ok({ id });
    }),
});
