import { randomUUID } from 'node:crypto';
import { contextFor } from '@/lib/access/context';
import { valueOf } from '@/lib/cli/failure';
import { verbs } from '@/lib/countersign';
import { COMMAND_LINE, type Actor, type Core } from '@/lib/kernel/context';
import type { Role } from '@/lib/kernel/roles';

export async function actorWith(core: Core, role: Role, name: string = role): Promise<Actor> {
  const { token } = valueOf(await verbs.createToken(contextFor(core, COMMAND_LINE), { role, name }));
  return valueOf(await verbs.authenticateToken(core, token)).actor;
}

/** Creates the first admin, and answers the cookie that signs a request in as them. */
export async function adminCookie(core: Core): Promise<string> {
  const link = valueOf(await verbs.createSetupLink(contextFor(core, COMMAND_LINE), {}));
  const secret = link?.path.split('/').at(-1) ?? '';
  const { name, value } = valueOf(
    await verbs.join(core, { secret, name: 'admin', email: 'admin@example.com', password: randomUUID() }),
  );
  return `${name}=${encodeURIComponent(value)}`;
}
